// The window. It sees a run only as a description and a series of snapshots, so it cannot change the result.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/file_source.hpp"
#include "model/robot.hpp"
#include "model/snapshot.hpp"

namespace simrob {

/// How a run ended.
struct Ending {
    bool good = false;
    std::string headline;  ///< "success", "controller_error", ...
    std::string detail;    ///< may be empty, or several lines
};

/// What has become of a run whose files are being watched.
enum class Renewal { none, same_scene, new_scene };

/// A run, as the window sees it.
class Show {
public:
    virtual ~Show() = default;

    virtual std::string title() const = 0;
    virtual const World& world() const = 0;
    virtual std::vector<const RobotModel*> robots() const = 0;

    virtual Snapshot snapshot() const = 0;
    /// Runs one control tick. Not to be called once there is an ending.
    virtual void advance() = 0;
    virtual std::optional<Ending> ending() const = 0;
    /// The user has asked from outside the window, as with Ctrl-C, to stop.
    virtual bool interrupted() const = 0;

    /// It keeps its own time: `advance` only brings it up to date, and it can be stopped for good but not paused.
    virtual bool is_live() const { return false; }
    virtual void stop() {}

    /// Call often. Unless it says `none`, another run has taken this one's place, and all that was got from it is void.
    virtual Renewal renew() { return Renewal::none; }
    /// Why the last attempt at that failed, or "".
    virtual std::string renewal_error() const { return {}; }
};

/// Whether a window can be opened here. Quick and silent.
bool display_available();

/// Plays the run in a window until the user closes it. Throws SystemError if there are no graphics.
void watch(Show& show, FileSource& files);

/// Runs to the end at full speed, and returns the last frame as the bytes of a PNG file.
std::string photograph(Show& show, FileSource& files, bool hide_window);

}  // namespace simrob
