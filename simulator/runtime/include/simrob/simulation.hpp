// SimRob as a C++20 library: link to SimRob::simulator. docs/library.md explains it.
//
// It starts no thread but oneTBB's, installs no signal handler, prints nothing and never ends the process. Errors are
// InputError, ControllerError and SystemError, with the messages of the command line. Units are SI.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <simrob/controller.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/errors.hpp"
#include "core/model/image.hpp"
#include "core/model/run_spec.hpp"
#include "core/model/signals.hpp"

namespace simrob {

namespace host {
class ControlLoop;
class Episode;
class Workspace;
struct ControllerSetup;
struct Declaration;
struct ParamSpec;
struct RunHooks;
struct Snapshot;
}  // namespace host

using host::ControllerError;
using host::Image;
using host::InputError;
using host::NamedValue;
using host::RunSpec;
using host::SystemError;

/// From best to worst, among those that can meet in one episode.
enum class Outcome { running, done, timeout, gave_up, success, failure, link_error, controller_error };

std::string_view name_of(Outcome outcome);

struct RobotResult {
    std::string name;
    Outcome outcome = Outcome::done;
    std::string reason;  ///< the task's verdict in words, or the error
    std::vector<NamedValue> metrics;
    bool is_setup_error = false;  ///< the error may be no fault of the controller's, as when a package is missing
};

struct Result {
    Outcome outcome = Outcome::done;
    std::vector<RobotResult> robots;
};

/// Where things really are, in the world's frame.
struct Truth {
    struct Body {
        std::string name;
        double x = 0;
        double y = 0;
        double z = 0;
        double yaw = 0;
        double pitch = 0;
        double roll = 0;
    };

    double time = 0;
    std::vector<Body> robots;
    std::vector<Body> objects;  ///< those that can move
    std::vector<Body> people;
};

/// What is not given stays as it is.
struct Placement {
    std::optional<double> x = {};
    std::optional<double> y = {};
    std::optional<double> z = {};  ///< a robot stands on whatever is there
    std::optional<double> yaw = {};
};

/// One column of `run --trace`. It has either numbers or texts, with NaN or "" in an empty cell.
struct TraceColumn {
    std::string name;
    std::vector<double> numbers;
    std::vector<std::string> texts;
};

struct PictureSpec {
    int width = 640;  ///< pixels
    int height = 400;
    double span = 0;  ///< metres across, around the first robot; 0 for a view that suits the world
};

/// One instant of a simulation. Any number of simulations may go on from it.
class SavedState {
    friend class Simulation;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// An episode together with its controllers. Use each from one thread at a time.
class Simulation {
public:
    /// With a `sibling`, it shares the files and ray structures that that has loaded.
    explicit Simulation(const RunSpec& spec, const Simulation* sibling = nullptr);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// What a controller's `step` is given, for a manual robot: the first, or the one of that name. It lasts as long as
    /// the simulation. `params` declares parameters as SIMROB_CONTROLLER does.
    Robot& robot(const std::string& name = {}, const std::vector<Param>& params = {});
    /// Says for a manual robot what its controller's `step` would return. It takes effect in the next step.
    void finish(const std::string& name = {}, Status status = Status::done);
    /// One control tick. `status` is for the first manual robot. Throws ControllerError if a controller fails; the
    /// simulation is then done, and has its result.
    void step(Status status = Status::running);
    /// To the end.
    void run();

    bool done() const;
    double time() const;
    std::uint64_t seed() const;
    /// Of every true pose and reading so far.
    std::uint64_t hash() const;
    Truth truth() const;
    Result result() const;
    /// As `run --json` prints it.
    std::string result_json() const;
    /// Needs RunSpec::keeps_trace. It starts again at `reset`, and `restore` drops the rows that are later.
    const std::vector<TraceColumn>& trace() const;
    /// Traced with rays, so it needs no display.
    Image picture(const PictureSpec& spec = {}) const;

    /// Starts again, with new controllers. If that fails, nothing has changed.
    void reset(std::uint64_t seed);
    // These need all robots to be manual, since a controller's memory cannot be copied.
    SavedState save() const;
    void restore(const SavedState& saved);
    /// Moves a robot or an object at once. A robot's odometry does not notice.
    void place(const std::string& name, const Placement& where);

    // SimRob's own tools use what follows. It may change from one release to the next.

    using Observer = std::function<void(const host::Snapshot&)>;

    /// `workspace` must outlive it.
    Simulation(const RunSpec& spec, host::Workspace& workspace, const host::RunHooks& hooks);
    /// As `step`, but a controller's failure only ends it. `observer` sees the state after the controllers have decided
    /// and before anything moves.
    void tick(const Observer& observer = {});
    /// One physics step, which begins with the controllers if it is the first of a tick.
    void substep(const Observer& observer);
    host::Episode& episode();
    const host::Episode& episode() const;
    host::ControlLoop& control();
    const host::ControlLoop& control() const;
    host::Snapshot snapshot() const;
    const RunSpec& spec() const;
    /// Seconds spent in `tick`.
    double wall_time() const;
    const host::Declaration& declaration(std::size_t robot) const;
    /// Its place among all robots. Throws InputError unless it is manual.
    std::size_t manual_robot(const std::string& name) const;
    /// What a controller that declares `params` would be told.
    host::ControllerSetup setup_of(std::size_t robot, std::vector<host::ParamSpec> params) const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace simrob
