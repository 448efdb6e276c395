// Bring the robot's origin near a goal.
#include <fmt/format.h>

#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class ReachTask final : public Task {
public:
    ReachTask(Fields& fields, const Subject& subject)
        : subject_(subject),
          goal_(read_point(fields.required("goal")).head<2>()),
          within_(fields.number("within", rule::length.positive(), 0.5)),
          clearance_(fields.number("clearance", rule::length.at_least(0), 0)),
          allow_contact_(fields.flag("allow_contact", false)) {
        if (const Value* frame = fields.optional("hand_goal")) briefing_.push_back(goal_parameter(*frame));
    }

    std::optional<Verdict> watch(double /*time*/) override {
        if (std::optional<Verdict> failure = subject_.accident(allow_contact_)) return failure;
        if (subject_.vehicle.closest_approach < clearance_)
            return Verdict{false, fmt::format("it came within {:g} m of a person", clearance_)};
        if (distance_left() > within_) return std::nullopt;
        return Verdict{true, "it reached the goal"};
    }

    Verdict conclude(double /*time*/) override {
        return {false, fmt::format("it ended {:.2f} m from the goal, and had to come within {:g} m", distance_left(),
                                   within_)};
    }

    std::vector<NamedValue> metrics(double time) const override {
        return {{"time", time}, {"goal_distance", distance_left()}, {"distance", subject_.vehicle.distance}};
    }

    std::vector<Value> briefing() const override { return briefing_; }

private:
    double distance_left() const { return (subject_.vehicle.pose.position.head<2>() - goal_).norm(); }

    Value goal_parameter(const Value& frame) const {
        const bool in_world = find_name({"odometry", "world"}, frame, "frame") == 1;
        const Pose& start = subject_.vehicle.pose;
        const Vec2 goal = in_world ? goal_ : Eigen::Rotation2Dd(-start.yaw()) * (goal_ - start.position.head<2>());
        Value parameter = Value::empty(Value::Kind::list, frame.location, "goal");
        for (const double coordinate : goal) {
            parameter.children.push_back(Value::scalar(Quantity{coordinate}.to_text(), frame.location, "goal"));
        }
        return parameter;
    }

    Subject subject_;
    Vec2 goal_;
    double within_;
    double clearance_;
    bool allow_contact_;
    std::vector<Value> briefing_;
};

}  // namespace

std::unique_ptr<Task> make_reach_task(Fields& fields, const Subject& subject) {
    return std::make_unique<ReachTask>(fields, subject);
}

}  // namespace simrob::host
