#include "tools/calibrate/drive_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <map>

namespace simrob::host::calibration {
namespace {

/// A key of `drive` to be fitted. The limits on its change are in radians for an angle, and otherwise logarithms of
/// a factor, which are close to fractions.
struct Unknown {
    const char* key;
    double DriveSpec::*member;
    Dimension dimension;
    double doubt;          ///< how far off a robot file may be, as a standard deviation
    double largest_error;  ///< with a greater standard error, it is not determined
    double usual_change;   ///< more draws a warning
    const char* drive_to_add;
    const char* to_check;
};

constexpr const char* add_a_straight = "a straight drive of 20 wheel radii or more, and measure its `distance`";
constexpr const char* add_a_spin = "two full turns on the spot, and measure their `turn`";
constexpr const char* add_a_steering_drive = "a straight drive of 6 wheelbases or more, and measure its `x` and `y`";
constexpr const char* check_size = "the units, the encoder's `ticks`, and that the file gives a radius, not a diameter";
constexpr const char* check_turn = "that `turn` includes the whole turns";
constexpr const char* check_servo = "the signs of `y` and `turn`, and centre the servo's horn";

using Unknowns = std::array<Unknown, 2>;

Unknowns unknowns_of(const DriveSpec& drive) {
    using enum Dimension;
    const Unknown radius{"wheel_radius", &DriveSpec::wheel_radius, length, 0.2, 0.02, 0.15, add_a_straight, check_size};
    if (steers(drive)) {
        return {radius,
                {"steer_offset", &DriveSpec::steer_offset, angle, 5 * degree, degree / 2, 8 * degree,
                 add_a_steering_drive, check_servo}};
    }
    if (drive.type == "skid") {
        return {radius, {"track_factor", &DriveSpec::track_factor, none, 0.3, 0.02, 0.5, add_a_spin, check_turn}};
    }
    return {radius, {"track", &DriveSpec::track, length, 0.2, 0.02, 0.2, add_a_spin, check_turn}};
}

/// Its two parameters are a change of size and a change of turning. A straight drive tells the first alone, and a
/// spin the second alone, because that is the track in wheel radii.
class LeastSquares {
public:
    using Slopes = Eigen::Matrix<double, Eigen::Dynamic, 2>;

    LeastSquares(const DriveSpec& nominal, std::span<const MeasuredDrive> drives)
        : nominal_(nominal), drives_(drives), unknowns_(unknowns_of(nominal)) {}

    double imbalance = 0;  ///< held fixed

    const Unknowns& unknowns() const { return unknowns_; }
    Vec2 doubts() const { return {unknowns_[0].doubt, unknowns_[1].doubt}; }

    DriveSpec drive_for(const Vec2& change) const {
        DriveSpec drive = nominal_;
        drive.wheel_radius *= std::exp(change[0]);
        if (steers(drive)) {
            drive.steer_offset += change[1];
        } else {
            drive.*unknowns_[1].member *= std::exp(change.sum());
        }
        return drive;
    }

    /// Each measurement less its reckoning, in units of its sigma.
    Eigen::VectorXd residuals(const Vec2& change) const {
        std::vector<double> all;
        for (const MeasuredDrive& drive : drives_) {
            const PlanarPose end = drive.motion.end(drive_for(change), imbalance);
            for (const Measurement& measured : drive.measurements) {
                all.push_back((measured.value - measured.measurand->read(end)) / measured.sigma);
            }
        }
        return Eigen::VectorXd::Map(all.data(), std::ssize(all));
    }

    /// Of the residuals, against each parameter.
    Slopes slopes(const Vec2& change) const {
        constexpr double step = 1e-6;
        const Eigen::VectorXd here = residuals(change);
        Slopes slopes(here.size(), 2);
        for (const int i : {0, 1}) {
            slopes.col(i) = (residuals(change + step * Vec2::Unit(i)) - here) / step;
        }
        return slopes;
    }

    /// Of the parameters. The robot file counts as one vague measurement of each, so this always exists.
    Eigen::Matrix2d covariance(const Vec2& change) const {
        const Slopes slope = slopes(change);
        Eigen::Matrix2d information = slope.transpose().lazyProduct(slope);
        information.diagonal() += doubts().cwiseAbs2().cwiseInverse();
        return information.inverse();
    }

    /// Gauss-Newton from the robot file's figures. A step is halved until it helps.
    Vec2 solve() const {
        Vec2 change = Vec2::Zero();
        for (int round = 0; round < 50; ++round) {
            const Vec2 gradient =
                slopes(change).transpose().lazyProduct(residuals(change)) + change.cwiseQuotient(doubts().cwiseAbs2());
            Vec2 step = -covariance(change) * gradient;
            const double cost_here = cost(change);
            while (step.allFinite() && step.norm() > 1e-9 && !(cost(change + step) < cost_here)) {
                step /= 2;
            }
            if (!step.allFinite() || step.norm() <= 1e-9) break;
            change += step;
        }
        return change;
    }

    double cost(const Vec2& change) const {
        return residuals(change).squaredNorm() + change.cwiseQuotient(doubts()).squaredNorm();
    }

private:
    DriveSpec nominal_;
    std::span<const MeasuredDrive> drives_;
    Unknowns unknowns_;
};

/// Nothing unless it is three standard errors from 0. Those grow if even the best fit leaves large residuals.
std::optional<Correction> fit_imbalance(LeastSquares problem) {
    constexpr double doubt = 0.05;
    const auto cost_at = [&](double imbalance) {
        problem.imbalance = imbalance;
        return problem.cost(problem.solve()) + std::pow(imbalance / doubt, 2);
    };
    const double without = cost_at(0);
    const auto [best, least] = boost::math::tools::brent_find_minima(cost_at, -doubt, doubt, 20);
    const double spare = static_cast<double>(problem.residuals(Vec2::Zero()).size()) - 3;
    const double standard_errors =
        std::sqrt(std::max(without - least, 0.0) / std::max(least / std::max(spare, 1.0), 1.0));
    if (spare < 0 || standard_errors < 3) return std::nullopt;
    return Correction{imbalance_key, Dimension::none, 0, best, std::abs(best) / standard_errors};
}

/// The `noise` with which all the residuals together would be of their usual size. It gives the comparisons that size.
/// Lengths are pooled, and so are angles: one by one, a drive that should hardly drift would count far too much.
Correction fit_noise(const DriveSpec& nominal, std::vector<Comparison>& comparisons) {
    const auto beyond_accuracy = [](const Comparison& one, double size) {
        return size * size - std::pow(one.measurand->accuracy, 2);
    };
    std::map<Dimension, Vec2> variances;  // found, and expected
    for (const Comparison& one : comparisons) {
        variances.try_emplace(one.measurand->dimension, 0, 1e-12).first->second +=
            Vec2(beyond_accuracy(one, one.residual()), beyond_accuracy(one, one.sigma));
    }
    double ratio = 0;
    for (const auto& [dimension, sums] : variances) {
        ratio += std::max(sums[0] / sums[1], 0.0) / static_cast<double>(variances.size());
    }
    for (Comparison& one : comparisons) {
        one.sigma = std::sqrt(std::pow(one.measurand->accuracy, 2) + ratio * beyond_accuracy(one, one.sigma));
    }
    const double noise = std::min(assumed_slip(nominal) * std::sqrt(ratio), 1.0);
    return {"noise", Dimension::none, nominal.noise, noise,
            noise / std::sqrt(2 * static_cast<double>(comparisons.size()))};
}

/// Refuses a measurement with the other sign than a reckoning that is well clear of zero, or a fraction of its size.
void check_gross_errors(const LeastSquares& problem, const DriveSpec& nominal, std::span<const MeasuredDrive> drives) {
    const LeastSquares::Slopes slopes = problem.slopes(Vec2::Zero());
    Eigen::Index row = 0;
    for (const MeasuredDrive& drive : drives) {
        const PlanarPose end = drive.motion.end(nominal);
        for (const auto& [measurand, value, sigma, typed] : drive.measurements) {
            const double reckoned = measurand->read(end);
            const double doubt = sigma * (2 + slopes.row(row++).cwiseAbs().dot(problem.doubts()));
            const std::string recorded = "the recording has " + with_unit(reckoned, measurand->dimension);
            if (std::abs(reckoned) > 2 * doubt && value / reckoned < 0) {
                typed.fail(recorded +
                           ", with the other sign. Forwards and left are positive, and `turn` includes whole turns; if "
                           "your measurement is right, check the wiring of motors and encoders");
            }
            if (std::abs(reckoned) > 3 * doubt && value / reckoned < 0.2) {
                typed.fail(recorded + ", which is far more; check the unit, and that `turn` includes whole turns");
            }
        }
    }
}

void check_plausible(const Unknown& unknown, const Correction& correction, Remarks& remarks) {
    const bool is_angle = unknown.dimension == Dimension::angle;
    const double change = is_angle ? correction.value - correction.was : std::log(correction.value / correction.was);
    const std::string message = fmt::format("`{}` comes out as {}, far from the file's {}; check {}", unknown.key,
                                            with_unit(correction.value, unknown.dimension),
                                            with_unit(correction.was, unknown.dimension), unknown.to_check);
    const bool is_possible = is_angle ? std::abs(correction.value) <= 20 * degree : std::abs(change) < std::log(5);
    if (!is_possible) throw InputError({}, message);
    if (std::abs(change) > unknown.usual_change) remarks.warnings.push_back(message);
}

std::vector<Comparison> compare(std::span<const MeasuredDrive> drives, const DriveSpec& before, const DriveSpec& after,
                                double imbalance) {
    std::vector<Comparison> comparisons;
    for (const MeasuredDrive& drive : drives) {
        for (const auto& [measurand, value, sigma, typed] : drive.measurements) {
            comparisons.push_back({drive.name, measurand, value, measurand->read(drive.motion.end(before)),
                                   measurand->read(drive.motion.end(after, imbalance)), sigma});
        }
    }
    return comparisons;
}

void check_agreement(const std::vector<Comparison>& comparisons, const DriveSpec& drive, Remarks& remarks) {
    const auto z_score = [](const Comparison& one) { return std::abs(one.residual()) / one.sigma; };
    const Comparison worst = std::ranges::max(comparisons, {}, z_score);
    if (z_score(worst) <= 4) return;
    const Dimension dimension = worst.measurand->dimension;
    remarks.warnings.push_back(fmt::format(
        "the measurements disagree: `{}` of {} is {} from the best fit, where about {} is usual. Measure again, or "
        "drive more slowly. If the difference remains, {}",
        worst.measurand->name, worst.recording, with_unit(std::abs(worst.residual()), dimension),
        with_unit(worst.sigma, dimension),
        steers(drive) ? "the `wheelbase` is wrong, or the wheels steer more or less than the servo is told"
                      : "the wheels slip more than the file's `noise` says, or the two sides differ: measure `y` too"));
}

}  // namespace

DriveFit fit_drive(const RobotModel& robot, std::span<const MeasuredDrive> drives, Remarks& remarks) {
    const DriveSpec& nominal = robot.drive;
    LeastSquares problem(nominal, drives);
    const Unknowns& unknowns = problem.unknowns();
    check_gross_errors(problem, nominal, drives);
    const std::optional<Correction> imbalance = steers(nominal) ? std::nullopt : fit_imbalance(problem);
    if (imbalance) problem.imbalance = imbalance->value;
    const Vec2 best = problem.solve();
    const Eigen::Matrix2d covariance = problem.covariance(best);

    // A figure must be well determined at the start too, or a bad fit could make itself look certain.
    const Vec2 errors = covariance.diagonal().cwiseMax(problem.covariance(Vec2::Zero()).diagonal()).cwiseSqrt();
    const std::array is_known{errors[0] <= unknowns[0].largest_error, errors[1] <= unknowns[1].largest_error};
    const DriveSpec fitted = problem.drive_for({is_known[0] ? best[0] : 0, best[1]});

    // A track is the product of both parameters, and so has the errors of both.
    Vec2 key_errors = covariance.diagonal().cwiseSqrt();
    if (!steers(nominal) && is_known[0]) key_errors[1] = std::sqrt(covariance.sum());

    DriveFit fit;
    DriveSpec corrected = nominal;
    for (const int i : {0, 1}) {
        const Unknown& unknown = unknowns[i];
        if (!is_known[i]) {
            fit.undetermined.emplace_back(unknown.key);
            remarks.notes.push_back(fmt::format("These drives are not enough to determine `{}`; add {}.", unknown.key,
                                                unknown.drive_to_add));
            continue;
        }
        const double value = corrected.*unknown.member = fitted.*unknown.member;
        const double error = key_errors[i] * (unknown.dimension == Dimension::angle ? 1 : value);
        fit.corrections.push_back({unknown.key, unknown.dimension, nominal.*unknown.member, value, error});
        check_plausible(unknown, fit.corrections.back(), remarks);
    }
    if (!steers(nominal) && is_known[1] && !is_known[0]) {
        remarks.notes.push_back(fmt::format("`{}` is only as accurate as the file's `wheel_radius`.", unknowns[1].key));
    }
    if (is_known[0] && find_encoder(robot) == nullptr) {
        remarks.notes.emplace_back(
            "Without encoders, `wheel_radius` includes the motors' error at this speed and battery charge.");
    }
    if (imbalance) fit.corrections.push_back(*imbalance);
    std::vector<Comparison> at_best = compare(drives, nominal, problem.drive_for(best), problem.imbalance);
    constexpr std::size_t drives_for_noise = 12;
    if (!steers(nominal) && drives.size() >= drives_for_noise) fit.corrections.push_back(fit_noise(nominal, at_best));
    check_agreement(at_best, nominal, remarks);
    fit.comparisons = compare(drives, nominal, corrected, problem.imbalance);
    return fit;
}

}  // namespace simrob::host::calibration
