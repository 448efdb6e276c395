// Finds the objectives' values for candidates. Episodes that are in the store already are not run again.
#pragma once

#include "runtime/control/supervisor.hpp"
#include "tools/batch/plan.hpp"
#include "tools/report/statistics.hpp"
#include "tools/search/study.hpp"

namespace simrob::host::search {

/// A value for each objective; NaN where no episode gave one.
using Scores = std::vector<double>;

/// One candidate on some seeds, with an estimate for each objective.
struct Measurement {
    std::vector<Estimate> values;
    std::vector<Estimate> changes;     ///< from another candidate on the same seeds; empty if there is none
    std::vector<EpisodeKey> episodes;  ///< none if only coverage counts

    Scores scores() const;
};

class Scorer {
public:
    /// `go_on` is asked several times a second. If it says no, the call at hand throws Stopped.
    Scorer(const Study& study, ResultStore& store, AssetCache& assets, bool has_limits, std::size_t jobs,
           std::function<bool()> go_on);

    std::vector<Scores> score(const std::vector<Candidate>& candidates, const Seeds& seeds);
    /// Quicker. If success is the only aim, one that fails on the first quarter of the seeds gets no more of them.
    std::vector<Scores> screen(const std::vector<Candidate>& candidates, const Seeds& seeds);

    /// With intervals, and compared with `baseline` unless that is null.
    Measurement measure(const Candidate& candidate, const Seeds& seeds, const Candidate* baseline);

    /// Runs the episodes that are missing, and returns them all.
    std::vector<EpisodeKey> run(const std::vector<Candidate>& candidates, const Seeds& seeds);
    /// An objective's value in each of these episodes, which have been run. NaN where one has none.
    std::vector<double> values_of(const Candidate& candidate, const Seeds& seeds, const Objective& objective);

    /// If the controller or the input failed in every episode of these candidates so far: why. Otherwise "".
    std::string fault_of_all(const std::vector<Candidate>& candidates, const Seeds& seeds);
    /// Fails on an objective that names no metric of the task, as far as the episodes so far can tell.
    void check_metric_names() const;

    /// The same for all candidates, so that they can be compared.
    coverage::Settings coverage_settings;

private:
    std::size_t number_of(const Candidate& candidate);
    std::vector<Scores> tally(const std::vector<Candidate>& candidates, const Seeds& seeds, double coarseness);
    Scores tally_episodes(const Candidate& candidate, const Seeds& seeds);

    const Study& study_;
    ResultStore& store_;
    AssetCache& assets_;
    bool has_limits_;
    std::size_t jobs_;
    std::function<bool()> go_on_;
};

/// What the store of this study's episodes must be.
BatchDefinition batch_of(const Study& study);

}  // namespace simrob::host::search
