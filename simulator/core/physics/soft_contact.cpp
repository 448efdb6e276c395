#include "core/physics/soft_contact.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>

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
    Vec3* total;
    int limit = 0;  ///< -1 or 1 while it is taken to be at one

    double unlimited_force(const Vec6& velocity) const { return stiffness * (speed - effect.dot(velocity)); }
};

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

/// Of the implicit Euler step, with each row at the limit that it is taken to be at.
Vec6 velocity_after(const LoneBody& body, double step, std::span<const Row> rows) {
    Mat6 matrix = Mat6::Zero();  // only the lower half counts
    matrix.diagonal().head<3>().setConstant(body.mass);
    matrix.bottomRightCorner<3, 3>() = body.inertia;
    Vec6 momentum;
    momentum << body.mass * body.motion.linear + step * body.force,
        body.inertia.lazyProduct(body.motion.angular) + step * body.torque;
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

}  // namespace

bool find_forces(const LoneBody& body, double step, std::span<SoftContact> contacts) {
    constexpr std::size_t most_contacts = 16;
    if (contacts.size() > most_contacts) return false;
    boost::container::static_vector<Row, 3 * most_contacts> rows;
    for (SoftContact& one : contacts) {
        const Vec3 arm = one.contact.point - body.centre;
        const auto add = [&](const Vec3& direction, const SoftContact::Axis& axis, double least) {
            if (axis.most == 0) return;
            const Vec3 torque = arm.cross(direction);
            rows.push_back({{direction.x(), direction.y(), direction.z(), torque.x(), torque.y(), torque.z()},
                            axis.speed,
                            1 / axis.compliance,
                            least,
                            axis.most,
                            &one.force});
        };
        add(one.contact.normal, one.normal, 0);
        add(one.forward, one.along, -one.along.most);
        add(one.contact.normal.cross(one.forward), one.across, -one.across.most);
    }

    constexpr int most_tries = 6;
    for (int tries = 0; tries < most_tries; ++tries) {
        const Vec6 velocity = velocity_after(body, step, {rows.data(), rows.size()});
        bool is_settled = true;
        for (SoftContact& one : contacts) {
            one.force.setZero();
        }
        for (Row& row : rows) {
            const double force = row.unlimited_force(velocity);
            const int limit = static_cast<int>(force > row.most) - static_cast<int>(force < row.least);
            is_settled = is_settled && limit == row.limit;
            row.limit = limit == -row.limit ? 0 : limit;  // straight from one to the other, it could swing for ever
            *row.total += std::clamp(force, row.least, row.most) * row.effect.head<3>();
        }
        if (is_settled) return velocity.allFinite();
    }
    return false;
}

}  // namespace simrob::host
