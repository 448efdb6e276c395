// The stages of a study: a search for each count of sensors, a final round, and fresh seeds for the winners.
#pragma once

#include "tools/batch/summary.hpp"
#include "tools/search/scorer.hpp"

namespace simrob::host::search {

struct Finalist {
    std::string title;  ///< "given", "start", "sonars_4" or "best_2"
    Candidate candidate;
    Scores searched;  ///< on the seeds that it was bred on; empty if it was not
    Scores fresh;
    std::vector<EpisodeKey> fresh_episodes;  ///< none if only coverage counts
};

/// One search's best value of each objective, after each generation.
struct History {
    std::string title;
    std::vector<Scores> generations;
};

struct Findings {
    std::vector<Finalist> finalists;  ///< the scenario as given, the start, and then the winners
    std::vector<History> histories;
};

/// The same study finds the same, so after an interruption it retraces its steps through the scorer's store.
/// `note` gets a line for each generation.
Findings conduct(const Study& study, Scorer& scorer, const std::function<void(const std::string&)>& note);

/// The middle of each range, and evenly spaced sensors.
Candidate starting_point(const Study& study);

/// "success 0.95, time 26.1"
std::string scores_in_words(const Study& study, const Scores& scores);

}  // namespace simrob::host::search
