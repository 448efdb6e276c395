// The stages of a study: a search for each count of sensors, a final round, and fresh seeds for the winners.
#pragma once

#include "tools/search/scorer.hpp"

namespace simrob::host::search {

struct Finalist {
    std::string title;  ///< "given", "start", "sonars_4" or "best_2"
    Candidate candidate;
    Scores searched;  ///< on the seeds that it was bred on; empty if it was not

    // On the fresh seeds, beside the start.
    Measurement usual;
    std::optional<Measurement> stressed;  ///< if the study has a stress

    /// Under the conditions that the winners were chosen for.
    const Measurement& decisive() const { return stressed ? *stressed : usual; }
};

/// One search's best value of each objective, after each generation.
struct History {
    std::string title;
    std::vector<Scores> generations;
};

struct Findings {
    std::vector<Finalist> finalists;  ///< the scenario as given, the start, and then the winners by count
    std::vector<History> histories;
    std::vector<std::pair<std::size_t, std::string>> faults;  ///< counts of sensors with which nothing ran, and why
};

/// The same study finds the same, so after an interruption it retraces its steps through the scorer's store.
/// `note` gets a line for each generation. Throws if no candidate ran at all.
Findings conduct(const Study& study, Scorer& scorer, const std::function<void(const std::string&)>& note);

/// "success 0.95, time 26.1"
std::string scores_in_words(const Study& study, const Scores& scores);

}  // namespace simrob::host::search
