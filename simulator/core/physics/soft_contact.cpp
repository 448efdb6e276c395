#include "core/physics/soft_contact.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <utility>

namespace simrob::host {
namespace {

using Vec6 = Eigen::Matrix<double, 6, 1>;
using Mat6 = Eigen::Matrix<double, 6, 6>;

/// One axis of one contact.
struct Row {
    Vec6 effect;  ///< of a unit force, as a force and a torque
    double speed;
    double stiffness;  ///< N for each m/s
    double least;
    double most;
    SoftContact* contact;
    int limit = 0;         ///< -1 or 1 while it is taken to be at one
    double unlimited = 0;  ///< its force at the velocity that was tried last, if it had no limits

    double force_at(const Vec6& velocity) const { return stiffness * (speed - effect.dot(velocity)); }
    double limited(double force) const { return std::clamp(force, least, most); }
    int limit_at(double force) const { return static_cast<int>(force > most) - static_cast<int>(force < least); }
};

constexpr std::size_t most_contacts = 24;
using Rows = boost::container::static_vector<Row, 3 * most_contacts>;

void add_row(Rows& rows, const Vec3& centre, SoftContact& one, const Vec3& direction, const SoftContact::Axis& axis,
             double least, double most) {
    if (most == 0) return;
    const Vec3 torque = (one.contact.point - centre).cross(direction);
    rows.push_back({{direction.x(), direction.y(), direction.z(), torque.x(), torque.y(), torque.z()},
                    axis.speed,
                    1 / axis.compliance,
                    least,
                    most,
                    &one});
}

void add_friction(Rows& rows, const Vec3& centre, SoftContact& one, double scale) {
    add_row(rows, centre, one, one.forward, one.along, -scale * one.along.most, scale * one.along.most);
    add_row(rows, centre, one, one.contact.normal.cross(one.forward), one.across, -scale * one.across.most,
            scale * one.across.most);
}

Vec6 momentum_of(const LoneBody& body, const Vec3& linear, const Vec3& angular) {
    return (Vec6() << body.mass * linear, body.inertia.lazyProduct(angular)).finished();
}

/// Elimination needs no pivots, since the matrix is positive definite. Unrolled, it is several times as quick as
/// Eigen's factorisations are at this size.
Vec6 solve_symmetric(Mat6 matrix, Vec6 right) {
    Vec6 reciprocals;
#pragma GCC unroll 6
    for (int pivot = 0; pivot < 6; ++pivot) {
        reciprocals[pivot] = 1 / matrix(pivot, pivot);
#pragma GCC unroll 6
        for (int column = pivot + 1; column < 6; ++column) {
            const double factor = matrix(column, pivot) * reciprocals[pivot];
            right[column] -= factor * right[pivot];
#pragma GCC unroll 6
            for (int row = column; row < 6; ++row) {
                matrix(row, column) -= factor * matrix(row, pivot);
            }
        }
    }
#pragma GCC unroll 6
    for (int row = 5; row >= 0; --row) {
#pragma GCC unroll 6
        for (int later = 5; later > row; --later) {
            right[row] -= matrix(later, row) * right[later];
        }
        right[row] *= reciprocals[row];
    }
    return right;
}

/// Of the implicit Euler step, with each row at the limit that it is taken to be at. `momentum` is that after a step
/// without contacts.
Vec6 velocity_after(const LoneBody& body, Vec6 momentum, double step, const Rows& rows) {
    Mat6 matrix = Mat6::Zero();  // only the lower half counts
    matrix.diagonal().head<3>().setConstant(body.mass);
    matrix.bottomRightCorner<3, 3>() = body.inertia;
    for (const Row& row : rows) {
        if (row.limit != 0) {
            momentum += step * (row.limit < 0 ? row.least : row.most) * row.effect;
            continue;
        }
        const Vec6 weighted = step * row.stiffness * row.effect;
        momentum += row.speed * weighted;
        matrix.col(0) += weighted * row.effect[0];
        matrix.col(1) += weighted * row.effect[1];
        matrix.col(2).tail<4>() += weighted.tail<4>() * row.effect[2];
        matrix.col(3).tail<4>() += weighted.tail<4>() * row.effect[3];
        matrix.col(4).tail<2>() += weighted.tail<2>() * row.effect[4];
        matrix.col(5).tail<2>() += weighted.tail<2>() * row.effect[5];
    }
    return solve_symmetric(matrix, momentum);
}

/// The right velocity is where a convex energy is least. This gives the share of `change` at which it is least on the
/// way from `velocity`. The energy's slope is straight between the points where a row meets a limit.
double search_line(const LoneBody& body, const Vec6& momentum, double step, const Rows& rows, const Vec6& velocity,
                   const Vec6& change) {
    struct Kink {
        double share;
        double curvature;  ///< that it adds
    };
    boost::container::static_vector<Kink, 2 * Rows::static_capacity> kinks;
    double slope = change.dot(momentum_of(body, velocity.head<3>(), velocity.tail<3>()) - momentum);
    double curvature = change.dot(momentum_of(body, change.head<3>(), change.tail<3>()));
    for (const Row& row : rows) {
        const double rate = row.effect.dot(change);
        if (rate == 0) continue;
        slope -= step * row.limited(row.unlimited) * rate;
        const auto share_at = [&](double force) { return (row.unlimited - force) / (row.stiffness * rate); };
        const auto [freed, held] = std::minmax({share_at(row.least), share_at(row.most)});
        const double own = step * row.stiffness * rate * rate;
        if (held <= 0 || freed >= 1) continue;
        if (freed > 0) {
            kinks.push_back({freed, own});
        } else {
            curvature += own;
        }
        if (held < 1) kinks.push_back({held, -own});
    }
    std::ranges::sort(kinks, {}, &Kink::share);
    double share = 0;
    for (const Kink& kink : kinks) {
        const double slope_there = slope + curvature * (kink.share - share);
        if (!(slope_there < 0)) break;
        slope = slope_there;
        share = kink.share;
        curvature += kink.curvature;
    }
    return std::min(share - slope / curvature, 1.0);
}

/// Returns whether each row was already at the limit that this velocity gives it.
bool try_velocity(Rows& rows, const Vec6& velocity) {
    bool is_settled = true;
    for (Row& row : rows) {
        row.unlimited = row.force_at(velocity);
        is_settled = std::exchange(row.limit, row.limit_at(row.unlimited)) == row.limit_at(row.unlimited) && is_settled;
    }
    return is_settled;
}

/// Newton's method, from the limits that the rows have.
std::optional<Vec6> settle(const LoneBody& body, const Vec6& momentum, double step, Rows& rows) {
    Vec6 velocity = velocity_after(body, momentum, step, rows);
    if (try_velocity(rows, velocity)) return velocity;
    constexpr int most_tries = 20;
    for (int tries = 0; tries < most_tries; ++tries) {
        const Vec6 next = velocity_after(body, momentum, step, rows);
        const auto stays = [&](const Row& row) { return row.limit_at(row.force_at(next)) == row.limit; };
        const bool is_right = std::ranges::all_of(rows, stays);
        velocity +=
            (next - velocity) * (is_right ? 1 : search_line(body, momentum, step, rows, velocity, next - velocity));
        try_velocity(rows, velocity);
        if (is_right) return velocity;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Motion> find_forces(const LoneBody& body, double step, std::span<SoftContact> contacts) {
    if (std::ranges::count(contacts, false, &SoftContact::is_mutual) > std::ptrdiff_t{most_contacts}) return {};
    Rows rows;
    bool has_hard = false;
    const Vec6 before = (Vec6() << body.motion.linear, body.motion.angular).finished();
    for (SoftContact& one : contacts) {
        one.force.setZero();
        if (one.is_mutual) continue;
        add_row(rows, body.centre, one, one.contact.normal, one.normal, 0, one.normal.most);
        if (!one.is_hard) add_friction(rows, body.centre, one, 1);
        has_hard = has_hard || one.is_hard;
    }
    if (has_hard) try_velocity(rows, before);  // tyres alone are seldom at their limits
    const Vec6 momentum = momentum_of(body, body.motion.linear, body.motion.angular) +
                          step * (Vec6() << body.force, body.torque).finished();
    std::optional<Vec6> velocity = settle(body, momentum, step, rows);
    if (!velocity) return {};

    const std::size_t first_hard_friction = rows.size();
    for (const Row& row : std::span(rows.data(), first_hard_friction)) {
        if (row.contact->is_hard) add_friction(rows, body.centre, *row.contact, row.limited(row.unlimited));
    }
    if (rows.size() > first_hard_friction) {
        try_velocity(rows, before);
        velocity = settle(body, momentum, step, rows);
    }
    if (!velocity || !velocity->allFinite()) return {};
    for (const Row& row : rows) {
        row.contact->force += row.limited(row.unlimited) * row.effect.head<3>();
    }
    return Motion{velocity->head<3>(), velocity->tail<3>()};
}

}  // namespace simrob::host
