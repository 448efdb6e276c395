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
    PathValues stress;  ///< of the episodes that choose the winners, but not of those that score them

    std::vector<Variable> variables;
    std::optional<Placement> placement;
    std::vector<Objective> objectives;
    coverage::Target target;
    std::optional<double> within;

    std::uint64_t seed = 1;  ///< of the search itself
    std::size_t population = 0;
    std::size_t generations = 0;
    std::size_t finalists = 0;
    std::optional<double> trial_duration;  ///< of the episodes that candidates are bred on
    Seeds search_seeds;
    Seeds final_seeds;
    Seeds fresh_seeds;
};

/// A point of the search, ready to run.
struct Candidate {
    /// The study's scenario as it is.
    Candidate() = default;
    /// The variables' genes, and then the sensors'.
    Candidate(const Study& study, std::span<const double> genes);

    Candidate under_stress(const Study& study) const;
    /// What it adds to the study's overrides.
    Overrides overrides(const Study& study) const;

    PathValues values;
    std::size_t sensor_count = 0;
    Words sensor_items;
};

RobotEntry first_robot(const Study& study, const Candidate& candidate, AssetCache& assets);

}  // namespace simrob::host::search
