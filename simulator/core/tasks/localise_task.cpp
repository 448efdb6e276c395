// Travel about, and keep reporting where the robot is in the world.
#include <fmt/format.h>

#include "core/model/schedule.hpp"
#include "core/model/signals.hpp"
#include "core/tasks/follow_measures.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

std::optional<double> reported_value(const Report& report, std::string_view name) {
    const auto found = std::ranges::find(report.values, name, &ReportedValue::name);
    return found == report.values.end() ? std::nullopt : std::optional(found->value);
}

class LocaliseTask final : public Task {
public:
    LocaliseTask(Fields& fields, const Subject& subject)
        : length_(fields.number("length", rule::length.positive())),
          within_(fields.number("within", rule::length.positive(), 0.25)),
          within_yaw_(fields.number("within_yaw", rule::angle.positive(), 10 * degree)),
          settle_(fields.number("settle", rule::time, 5)),
          longest_silence_(std::max(1.0, 1 / subject.world_state.scenario().control_rate)),
          progress_(2 * subject.model.extent.sizes().y()) {}

    void hear(const Subject& subject, const Report& report, double time) override {
        const std::optional<double> x = reported_value(report, "x");
        const std::optional<double> y = reported_value(report, "y");
        const std::optional<double> yaw = reported_value(report, "yaw");
        if (!x || !y || !yaw) return;
        const Pose& truth = subject.vehicle.pose;
        latest_ = Miss{time, (Vec2(*x, *y) - truth.position.head<2>()).norm(), wrap_angle(*yaw - truth.yaw())};
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (std::optional<Verdict> failure = subject.accident()) return failure;
        if (time < settle_) return std::nullopt;
        if (time - (latest_ ? latest_->time : 0) > longest_silence_ + time_tolerance) {
            return Verdict{false, fmt::format("at {:.1f} s it had reported no pose for {:g} s; give Send_Report the "
                                              "values x, y and yaw in every step",
                                              time, longest_silence_)};
        }
        if (!latest_) return std::nullopt;
        if (!std::isfinite(latest_->position + latest_->yaw)) {
            return Verdict{false,
                           fmt::format("at {:.1f} s its reported pose contained NaN or infinity", latest_->time)};
        }
        position_error_.add(latest_->position, subject.vehicle.distance);
        yaw_error_.add(latest_->yaw, subject.vehicle.distance);
        progress_.visit(subject.vehicle.pose.position.head<2>());
        if (progress_.length() < length_) return std::nullopt;
        return Verdict{
            position_error_.value() <= within_ && yaw_error_.value() <= within_yaw_,
            fmt::format("its reported pose was off by {:.2f} m and {:.1f} deg (RMS); {:g} m and {:g} deg are allowed",
                        position_error_.value(), yaw_error_.value() / degree, within_, within_yaw_ / degree)};
    }

    Verdict conclude(const Subject& /*subject*/, double /*time*/) override {
        return {false,
                fmt::format("it covered {:.1f} m of new ground, but had to cover {:g} m", progress_.length(), length_)};
    }

    std::vector<NamedValue> metrics(const Subject& /*subject*/, double time) const override {
        return {{"time", time},
                {"progress", progress_.length()},
                {"position_error", position_error_.value()},
                {"yaw_error", yaw_error_.value()}};
    }

    double progress(const Subject& /*subject*/) const override { return progress_.length(); }

    std::string instructions() const override {
        return fmt::format(
            "Travel {:.3g} m over new ground, and report the values x, y and yaw in every step. Their RMS error may be "
            "up to {:.3g} m and {:.3g}°.{}",
            length_, within_, within_yaw_ / degree, contact_rule(false));
    }

    std::string status(const Subject& /*subject*/) const override {
        const std::string error = latest_ ? fmt::format("The reported pose is wrong by {:.2f} m and {:.1f}°.",
                                                        latest_->position, std::abs(latest_->yaw) / degree)
                                          : "No pose has been reported.";
        return fmt::format("Travelled {:.1f} m of {:.3g} m. {}", progress_.length(), length_, error);
    }

private:
    /// A report's errors, against the truth at its own time.
    struct Miss {
        double time;
        double position;
        double yaw;
    };

    double length_;
    double within_;
    double within_yaw_;
    double settle_;
    double longest_silence_;  ///< s
    std::optional<Miss> latest_;
    NewGround progress_;
    PathRms position_error_;
    PathRms yaw_error_;
};

const Registered<LocaliseTask> localise_kind("localise", "Drive around, and keep reporting the robot's pose");

}  // namespace
}  // namespace simrob::host
