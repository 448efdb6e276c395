// Bring the robot's origin near a goal.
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
        if (const Value* frame = fields.optional("hand_goal")) briefing_.push_back(goal_parameter(subject, *frame));
    }

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override {
        if (std::optional<Verdict> failure = subject.accident(allow_contact_)) return failure;
        if (subject.vehicle.closest_approach < clearance_)
            return Verdict{false, fmt::format("it came within {:g} m of a person", clearance_)};
        if (distance_left(subject) > within_) return std::nullopt;
        return Verdict{true, "it reached the goal"};
    }

    Verdict conclude(const Subject& subject, double /*time*/) override {
        return {false, fmt::format("it ended {:.2f} m from the goal, and had to come within {:g} m",
                                   distance_left(subject), within_)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time}, {"goal_distance", distance_left(subject)}, {"distance", subject.vehicle.distance}};
    }

    std::vector<Value> briefing() const override { return briefing_; }

    double progress(const Subject& subject) const override { return -distance_left(subject); }

private:
    double distance_left(const Subject& subject) const {
        return (subject.vehicle.pose.position.head<2>() - goal_).norm();
    }

    Value goal_parameter(const Subject& subject, const Value& frame) const {
        const bool in_world = find_name({"odometry", "world"}, frame, "frame") == 1;
        const Pose& start = subject.vehicle.pose;
        const Vec2 goal = in_world ? goal_ : Eigen::Rotation2Dd(-start.yaw()) * (goal_ - start.position.head<2>());
        Value parameter = Value::empty(Value::Kind::list, frame.location, "goal");
        for (const double coordinate : goal) {
            parameter.children.push_back(Value::scalar(Quantity{coordinate}.to_text(), frame.location, "goal"));
        }
        return parameter;
    }

    Vec2 goal_;
    double within_;
    double clearance_;
    bool allow_contact_;
    std::vector<Value> briefing_;
};

const Registered<ReachTask> reach_kind("reach", "Come near a goal");

}  // namespace
}  // namespace simrob::host
