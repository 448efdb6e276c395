// A task kind: it reads its own keys, and judges one robot on the true state.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/fields.hpp"
#include "core/model/robot.hpp"
#include "core/model/task_description.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

struct Verdict {
    bool success = false;
    std::string reason;
};

/// The robot that a task judges. It lasts for one call.
struct Subject {
    const WorldState& world_state;
    const Vehicle& vehicle;
    const RobotModel& model;
    double start_height = 0;

    /// A failure, once it has fallen off the world or, unless that is allowed, touched anything.
    std::optional<Verdict> accident(bool allow_contact = false) const;
    bool is_still() const;
};

/// It is built with the robot standing at its start. It is copied with the state, so it keeps no pointer into that.
class Task {
public:
    using Base = Task;
    using Site = Subject;

    virtual ~Task() = default;

    /// Called after every physics step, until it gives a verdict.
    virtual std::optional<Verdict> watch(const Subject& subject, double time) = 0;
    /// Called with each report of the controller, before the robot moves on.
    virtual void hear(const Subject& /*subject*/, const Report& /*report*/, double /*time*/) {}

    /// Called if there is no verdict when the time is up, or when the robot has finished and stopped.
    virtual Verdict conclude(const Subject& subject, double time) = 0;
    /// The same names in every episode; NaN where there is no value.
    virtual std::vector<NamedValue> metrics(const Subject& subject, double time) const = 0;
    // For learning. No verdict depends on them.
    /// In metres: it grows as the robot gets nearer to success.
    virtual double progress(const Subject& subject) const { return subject.vehicle.distance; }
    /// Whether the robot has done all, and has only to say that it is done.
    virtual bool awaits_finish() const { return false; }

    // For the window: plain sentences, with units.
    /// What the robot has to do.
    virtual std::string instructions() const { return {}; }
    /// How far it has come.
    virtual std::string status(const Subject& subject) const;

    /// Parameters that the task hands to the controller.
    virtual std::vector<Value> briefing() const { return {}; }
    /// In the order in which they count.
    virtual std::vector<Target> targets() const { return {}; }
    /// For one that a Python program judges: its `file` and its `params`.
    virtual const Value* script() const { return nullptr; }
};

/// The sentence of a task's instructions about that.
inline std::string contact_rule(bool allow_contact) {
    return allow_contact ? "" : " Do not touch anything.";
}

/// Reads `hand_goal`, and writes places of the world as parameters in the frame that it names.
class Handover {
public:
    Handover(const Value& frame, const Subject& subject);

    Value point(const std::string& name, const Vec2& place) const;
    Value point_in_space(const std::string& name, const Vec3& place) const;
    Value heading(const std::string& name, double yaw) const;

private:
    Location location_;
    Pose frame_;
};

/// `description` is a kind's name, or a mapping from it to the kind's keys.
Polymorphic<Task> make_task(const Value& description, const Kinds& extra, const Subject& subject);

}  // namespace simrob::host
