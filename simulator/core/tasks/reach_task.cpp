// Bring the robot's origin near a goal, and perhaps stop there with a given heading.
#include <fmt/format.h>

#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class ReachTask final : public Task {
public:
    ReachTask(Fields& fields, const Subject& subject)
        : goal_(read_point(fields.required("goal")).head<2>()),
          within_(fields.number("within", rule::length.positive(), 0.5)),
          clearance_(fields.number("clearance", rule::length.at_least(0), 0)),
          allow_contact_(fields.flag("allow_contact", false)) {
        if (const Value* height = fields.optional("goal_height")) goal_height_ = rule::length.read(*height);
        if (const Value* yaw = fields.optional("goal_yaw")) goal_yaw_ = rule::angle.read(*yaw);
        if (const Value* within = fields.optional("within_yaw")) {
            if (!goal_yaw_) within->fail("`within_yaw` limits the error of a heading; give a `goal_yaw` too");
            within_yaw_ = rule::angle.between(1e-6, pi).read(*within);
        }
        if (const Value* frame = fields.optional("hand_goal")) hand_goal({*frame, subject});
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (distance_left(subject) < nearest_) {
            nearest_ = distance_left(subject);
            nearest_at_ = time;
        }
        if (std::optional<Verdict> failure = subject.accident(allow_contact_)) return failure;
        if (subject.vehicle.closest_approach < clearance_)
            return Verdict{false, fmt::format("it came within {:g} m of a person", clearance_)};
        if (distance_left(subject) > within_) return std::nullopt;
        if (goal_yaw_ && (std::abs(yaw_error(subject)) > within_yaw_ || !subject.is_still())) return std::nullopt;
        return Verdict{true, "it reached the goal"};
    }

    Verdict conclude(const Subject& subject, double /*time*/) override {
        constexpr double first_second = 1;  // s; a robot that only drove away has not missed the goal
        if (goal_yaw_ && distance_left(subject) <= within_) {
            const double error = std::abs(yaw_error(subject));
            if (error <= within_yaw_) return {false, "it was at the goal, but had to stand still there"};
            return {false, fmt::format("it ended {:.1f}deg from the goal's heading, but had to come within {:.3g}deg",
                                       error / degree, within_yaw_ / degree)};
        }
        std::string reason = fmt::format("it ended {:.2f} m from the goal, but had to come within {:g} m",
                                         distance_left(subject), within_);
        if (distance_left(subject) > nearest_ + within_ && nearest_ > within_ && nearest_at_ > first_second)
            reason += fmt::format("; it was nearest at {:.1f} s, {:.2f} m away", nearest_at_, nearest_);
        return {false, reason};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        std::vector<NamedValue> metrics{
            {"time", time}, {"goal_distance", distance_left(subject)}, {"distance", subject.vehicle.distance}};
        if (goal_yaw_) metrics.push_back({"heading_error", yaw_error(subject)});
        return metrics;
    }

    std::vector<Value> briefing() const override { return briefing_; }
    std::vector<Target> targets() const override { return {{goal_, within_, goal_height_.value_or(0)}}; }

    double progress(const Subject& subject) const override { return -distance_left(subject); }

    std::string instructions() const override {
        std::string text =
            fmt::format("Come within {:.3g} m of the goal at ({:.4g} m, {:.4g} m).", within_, goal_.x(), goal_.y());
        if (goal_height_) text += fmt::format(" It is at a height of {:.3g} m.", *goal_height_);
        if (goal_yaw_)
            text += fmt::format(" Stop there, with a heading of {:.0f}° ± {:.3g}°.", *goal_yaw_ / degree,
                                within_yaw_ / degree);
        if (clearance_ > 0) text += fmt::format(" Stay {:.3g} m away from people.", clearance_);
        return text + contact_rule(allow_contact_);
    }

    std::string status(const Subject& subject) const override {
        return fmt::format("The goal is {:.2f} m away.", distance_left(subject));
    }

private:
    double distance_left(const Subject& subject) const {
        const Vec3& at = subject.vehicle.pose.position;
        return std::hypot((at.head<2>() - goal_).norm(), at.z() - goal_height_.value_or(at.z()));
    }

    double yaw_error(const Subject& subject) const {
        return std::remainder(subject.vehicle.pose.yaw() - goal_yaw_.value_or(0), 2 * pi);
    }

    void hand_goal(const Handover& handover) {
        briefing_.push_back(handover.point("goal", goal_));
        if (goal_yaw_) briefing_.push_back(handover.heading("goal_yaw", *goal_yaw_));
    }

    Vec2 goal_;
    double within_;
    std::optional<double> goal_height_;  ///< without it, any floor will do
    std::optional<double> goal_yaw_;
    double within_yaw_ = 3 * degree;
    double clearance_;
    bool allow_contact_;
    std::vector<Value> briefing_;
    double nearest_ = infinity;  ///< m from the goal
    double nearest_at_ = 0;
};

const Registered<ReachTask> reach_kind("reach", "Drive to a goal");

}  // namespace
}  // namespace simrob::host
