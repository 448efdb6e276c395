// What the two ways of searching have in common. Each searches for one count of sensors.
#pragma once

#include "tools/search/evolution.hpp"
#include "tools/search/scorer.hpp"

namespace simrob::host::search {

struct Scored {
    Candidate candidate;
    Scores scores;  ///< on trial
};

class Searcher {
public:
    virtual ~Searcher() = default;

    /// Tries the first candidates, which it makes from these, and returns them. They may have another count of sensors.
    virtual std::vector<Candidate> begin(const std::vector<Candidate>& ancestors) = 0;
    /// One generation.
    virtual void improve() = 0;
    /// After the last generation.
    virtual void finish() {}
    /// Those that it would go on from.
    virtual std::vector<Scored> survivors() const = 0;
};

/// Lower is better, and no value is worst.
inline Costs as_costs(const Study& study, Scores scores) {
    constexpr double worst = 1e30;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        scores[i] = std::isnan(scores[i]) ? worst : (study.objectives[i].is_maximised ? -1 : 1) * scores[i];
    }
    return scores;
}

/// A genetic algorithm, with every candidate on the same seeds. It serves any objectives.
std::unique_ptr<Searcher> make_genetic_search(const Study& study, Scorer& scorer, std::size_t sensor_count);

/// Small changes to the best layouts, raced against them. It serves one objective that needs episodes.
std::unique_ptr<Searcher> make_racing_search(const Study& study, Scorer& scorer, std::size_t sensor_count);

}  // namespace simrob::host::search
