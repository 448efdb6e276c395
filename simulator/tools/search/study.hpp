// A study file: what `simrob optimize` varies, and what it aims for. docs/optimising.md lists the keys.
#pragma once

#include "core/model/units.hpp"
#include "io/results/result_store.hpp"
#include "io/scenario/overrides.hpp"
#include "tools/batch/seeds.hpp"
#include "tools/coverage/figures.hpp"
#include "tools/search/placement.hpp"
#include "tools/search/variable.hpp"

namespace simrob::host::search {

using PathValues = std::vector<std::pair<std::string, std::string>>;

struct Objective {
    Value name;  ///< `success`, a coverage figure or a task's metric
    bool is_maximised = false;
    const coverage::NamedFigure* figure = nullptr;
    std::optional<double> around;     ///< what counts is the distance from this
    std::optional<double> if_failed;  ///< the value of an episode that fails

    bool is_success() const { return name.text == "success"; }
};

struct Study {
    /// `source` is a bundled name or a path. `changes` are those of --set.
    Study(const Value& source, const std::vector<Setting>& changes, AssetCache& assets);

    bool needs_episodes() const;
    /// The middle of each variable's range.
    std::vector<double> middle_genes() const;

    std::string name;
    std::string scenario;  ///< as `simrob run` takes it
    std::string robot;     ///< likewise; empty to keep the scenario's
    Overrides overrides;   ///< of every episode
    ControllerLimits limits;
    PathValues stress;          ///< of the episodes that choose the winners. They are scored with and without it
    PathValues trial_settings;  ///< and of those that candidates are bred on, besides

    std::vector<Variable> variables;
    std::optional<Placement> placement;
    std::vector<Objective> objectives;
    coverage::Target target;
    std::optional<double> within;

    std::uint64_t seed = 1;  ///< of the search itself
    std::size_t population = 0;
    std::size_t generations = 0;
    std::size_t finalists = 0;
    std::size_t race_seeds = 0;      ///< how many of the search seeds one generation of a race takes
    std::size_t analysis_seeds = 0;  ///< how many of the fresh seeds each change to the winner's sensors gets
    Seeds search_seeds;
    Seeds final_seeds;
    Seeds fresh_seeds;
};

/// A point of the search, ready to run.
struct Candidate {
    /// The study's scenario as it is.
    Candidate() = default;
    Candidate(const Study& study, std::vector<double> variable_genes, Layout placed);

    /// The middle of each range, and the placement's start.
    static Candidate start(const Study& study);

    Candidate under_stress(const Study& study) const;
    /// As it is while candidates are bred.
    Candidate on_trial(const Study& study) const;
    /// What it adds to the study's overrides.
    Overrides overrides(const Study& study) const;

    std::vector<double> genes;  ///< of the variables
    Layout layout;
    PathValues values;
    Words sensor_items;
};

/// As it is when a study places the robot's own sensors, and varies nothing else.
bool is_given_the_start(const Study& study);

/// "noise=5, duration=45", or "".
std::string settings_in_words(const PathValues& settings);

RobotEntry first_robot(const Study& study, const Candidate& candidate, AssetCache& assets);

}  // namespace simrob::host::search
