// What the window's buttons can ask for besides edits. What cannot be done throws std::runtime_error.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "apps/viewer/start_menu.hpp"
#include "core/model/run_spec.hpp"

namespace simrob::host {

/// How a job in the background is going, or what it came to.
struct JobReport {
    struct Run {
        std::uint64_t seed = 0;
        std::optional<RunSpec> elsewhere = {};  ///< unless it is a run of the scenario at hand
    };
    struct Row {
        std::string name;
        std::string value;
        std::string remark = {};
    };
    struct Failure {
        std::string cause;
        std::vector<Run> runs;
        bool has_passed = false;  ///< and only lost points, for the criterion that `cause` names
    };

    std::string title;
    bool is_running = true;
    std::optional<double> share_done = {};
    std::string headline = {};
    bool is_perfect = false;
    bool is_outdated = false;  ///< the user has changed the code or the scenario since the job began
    std::vector<Row> rows = {};
    std::string detail = {};
    std::vector<Failure> failures = {};
    std::string feedback = {};  ///< a page of plain text that says more
};

class Workbench {
public:
    virtual ~Workbench() = default;

    virtual void restart_and_record() = 0;
    virtual void restart_with(std::uint64_t seed) = 0;

    // Each starts a job, in place of the last.
    /// Runs the scenario as it is now, with its edits, on the seeds from 1 to `count`.
    virtual void try_seeds(std::size_t count) = 0;
    /// On the assignment's practice seeds. `assignment` is a bundled name, or "" for the scenario's own.
    virtual void mark(std::size_t robot, const std::string& assignment) = 0;
    virtual std::optional<JobReport> job() const = 0;
    /// It soon stops running, and keeps what it has found.
    virtual void stop_job() = 0;

    virtual const std::vector<StartItem>& bundled_assignments() = 0;
    /// In Markdown, if the scenario belongs to an assignment.
    virtual const std::optional<std::string>& handout() const = 0;

    /// Empty unless the robot's controller is a Python file.
    virtual std::filesystem::path controller_source(std::size_t robot) const = 0;
    /// From now on, the run starts again whenever one of its files is saved.
    virtual void watch_files() = 0;
};

/// Where the user went from a window. If nowhere, they have quit.
struct Departure {
    bool to_start_screen = false;  ///< or from a visit, back to the run that waits
};

/// Shows another run in a window of its own, while the one at hand waits.
using Visit = std::function<Departure(const RunSpec&)>;

}  // namespace simrob::host
