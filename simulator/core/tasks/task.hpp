// A task kind: it reads its own keys, and judges one robot on the true state.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/fields.hpp"
#include "core/model/robot.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

struct Verdict {
    bool success = false;
    std::string reason;
};

/// The robot that a task judges, already standing at its start.
struct Subject {
    const WorldState& world_state;
    const Vehicle& vehicle;
    const RobotModel& model;
    double start_height = vehicle.pose.position.z();

    /// A failure, once it has fallen off the world or, unless that is allowed, touched anything.
    std::optional<Verdict> accident(bool allow_contact = false) const;
    bool is_still() const;
};

class Task {
public:
    virtual ~Task() = default;

    /// Called after every physics step, until it gives a verdict.
    virtual std::optional<Verdict> watch(double time) = 0;
    /// Called with each report of the controller, before the robot moves on.
    virtual void hear(const Report& /*report*/, double /*time*/) {}

    /// Called if there is no verdict when the time is up, or when the robot has finished and stopped.
    virtual Verdict conclude(double time) = 0;
    /// The same names in every episode; NaN where there is no value.
    virtual std::vector<NamedValue> metrics(double time) const = 0;
    /// Parameters that the task hands to the controller.
    virtual std::vector<Value> briefing() const { return {}; }
};

/// `description` is a kind's name, or a mapping from it to the kind's keys.
std::unique_ptr<Task> make_task(const Value& description, const Subject& subject);

// The kinds, each in its own file.
std::unique_ptr<Task> make_follow_task(Fields& fields, const Subject& subject);
std::unique_ptr<Task> make_localise_task(Fields& fields, const Subject& subject);
std::unique_ptr<Task> make_park_task(Fields& fields, const Subject& subject);
std::unique_ptr<Task> make_reach_task(Fields& fields, const Subject& subject);
std::unique_ptr<Task> make_survive_task(Fields& fields, const Subject& subject);
std::unique_ptr<Task> make_walk_task(Fields& fields, const Subject& subject);

}  // namespace simrob::host
