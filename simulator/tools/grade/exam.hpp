// What every submission is put through: an assignment's episodes, on some seeds.
#pragma once

#include <deque>

#include "io/recording/recording.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/grade/assignment.hpp"
#include "tools/grade/toolchain.hpp"

namespace simrob::host {

class Exam {
public:
    /// `assets` and `tools` must outlive it.
    Exam(Assignment set, const Toolchain& tools, AssetCache& assets);

    /// With this controller for the first robot. Several threads may call it at once.
    Scenario draw(std::size_t scenario, std::uint64_t seed, const std::filesystem::path& controller) const;
    /// Sets up every episode, so that a mistake of the lecturer's is an InputError and costs no student a mark.
    void check_episodes(const Seeds& on) const;
    /// Reads the judges of `script` tasks into `judges`, and tries each on a robot that does nothing.
    void check_judges();
    /// Of all that decides a mark but the seeds: the rubric, the limits, and the files in `sources` and `judges`.
    std::string fingerprint() const;

    const Assignment assignment;
    const Toolchain& toolchain;
    Seeds seeds;
    SourceFiles sources;  ///< of the scenarios and robots
    SourceFiles judges;   ///< apart, since students get recordings with the sources in them
    bool runs_binaries = false;
    bool reuses_marks = true;  ///< for work that has not changed
    /// Hears how many of a submission's episodes are over, of how many. It is called from any thread.
    std::function<void(std::size_t done, std::size_t count)> note_progress;
    mutable Workspace workspace;  ///< for the ray structures that its episodes share

private:
    std::deque<ScenarioFile> files_;
    mutable std::mutex drawing_;
};

}  // namespace simrob::host
