// A run, as the window sees it: a description and a series of snapshots. Only its edit target, or in a shared run
// its participant, can change the result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"
#include "core/model/task_description.hpp"

namespace simrob::host {

class EditTarget;
class Participant;
class Workbench;

/// How a run ended.
struct Ending {
    bool good = false;
    std::string headline;  ///< "success", "controller_error", ...
    std::string detail;    ///< may be empty, or several lines
};

/// A moment worth going back to.
struct Bookmark {
    enum class Kind { state, contact, edit };

    Kind kind = Kind::state;
    double time = 0;
    std::string label;
    std::optional<Vec3> point;  ///< of a contact
};

/// A run that is over already, so that it can be shown from any time.
class Seekable {
public:
    virtual ~Seekable() = default;

    virtual double duration() const = 0;
    /// Puts the source on the last tick that is no later.
    virtual void seek(double time) = 0;
    /// Gives every snapshot in turn, once, without moving the source; and then null.
    virtual const Snapshot* survey() = 0;
    virtual std::vector<Bookmark> edits() const = 0;
};

/// Each number changes with what it names. All that was got from the source before is then void.
struct Revisions {
    std::size_t files = 0;    ///< they were read again
    std::size_t run = 0;      ///< time has started again, perhaps with other robots
    std::size_t objects = 0;  ///< they, or a robot's pose, were changed by hand

    bool operator==(const Revisions&) const = default;
};

/// Nothing if the robot has no task, or if `tasks` is empty because they are not known.
inline std::optional<TaskDescription> task_among(const std::vector<TaskDescription>& tasks, std::size_t robot) {
    return robot < tasks.size() && !tasks[robot].instructions.empty() ? std::optional(tasks[robot]) : std::nullopt;
}

class PlaybackSource {
public:
    virtual ~PlaybackSource() = default;

    virtual std::string title() const = 0;
    virtual const World& world() const = 0;
    virtual std::vector<const RobotModel*> robots() const = 0;
    virtual Revisions revisions() const { return {}; }

    virtual Snapshot snapshot() const = 0;
    /// Runs one control tick. Not to be called once there is an ending.
    virtual void advance() = 0;
    virtual std::optional<Ending> ending() const = 0;
    /// The user has asked from outside the window, as with Ctrl-C, to stop.
    virtual bool interrupted() const = 0;
    /// The last lines that controllers have printed, if they are kept.
    virtual std::optional<std::string> printed() const { return std::nullopt; }

    /// If the source knows it.
    virtual std::optional<TaskDescription> task(std::size_t /*robot*/) const { return std::nullopt; }

    /// The name of each of the task's metrics, and its value with its unit. Empty until the task has been judged.
    virtual std::vector<std::pair<std::string, std::string>> task_metrics(std::size_t /*robot*/) const { return {}; }

    /// It keeps its own time: `advance` only brings it up to date, and it can be stopped for good but not paused.
    virtual bool is_live() const { return false; }
    virtual void stop() {}

    // Null unless it has one.
    virtual Seekable* seekable() { return nullptr; }
    virtual EditTarget* edit_target() { return nullptr; }
    virtual Workbench* workbench() { return nullptr; }
    virtual Participant* participant() { return nullptr; }

    /// Call often: it starts again if its files are watched and have changed.
    virtual void renew() {}
    /// Why the last attempt at that failed, or "".
    virtual std::string renewal_error() const { return {}; }
    /// The newest warning since the last call, or "".
    virtual std::string take_news() { return {}; }
};

}  // namespace simrob::host
