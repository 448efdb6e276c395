#include "tools/search/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/search/searcher.hpp"

namespace simrob::host::search {
namespace {

using Note = std::function<void(const std::string&)>;

/// What the search for one count of sensors comes to.
struct CountResult {
    History history;
    std::vector<Scored> winners;
    std::string fault;  ///< if nothing ran
};

bool is_raced(const Study& study) {
    return study.placement && study.objectives.size() == 1 && study.needs_episodes();
}

Scores best_scores(const Study& study, const std::vector<Scored>& all) {
    Scores best;
    for (std::size_t i = 0; i < study.objectives.size(); ++i) {
        best.push_back(
            std::ranges::min(all, {}, [&](const Scored& one) { return as_costs(study, one.scores)[i]; }).scores[i]);
    }
    return best;
}

/// As `best_of` and `unbeaten_of` take them. The one gene is the place in the list.
std::vector<Individual> as_individuals(const Study& study, const std::vector<Scores>& scores) {
    std::vector<Individual> individuals;
    individuals.reserve(scores.size());
    for (const Scores& one : scores) {
        individuals.push_back({{static_cast<double>(individuals.size())}, as_costs(study, one)});
    }
    return individuals;
}

std::vector<Scored> picked(const std::vector<Scored>& all, const std::vector<Individual>& chosen) {
    std::vector<Scored> some(chosen.size());
    std::ranges::transform(chosen, some.begin(),
                           [&](const Individual& one) { return all[static_cast<std::size_t>(one.genes.front())]; });
    return some;
}

/// The best were partly lucky, so several are judged again on other seeds.
std::vector<Scored> hold_final(const Study& study, Scorer& scorer, std::vector<Scored> survivors) {
    std::set<Words> seen;
    std::erase_if(survivors, [&](const Scored& one) {
        return !seen.insert(as_arguments(one.candidate.overrides(study))).second ||
               (study.placement && !study.placement->can_be_built(one.candidate.layout));
    });
    if (survivors.empty()) return {};
    std::vector<Scores> scores(survivors.size());
    std::ranges::transform(survivors, scores.begin(), &Scored::scores);
    std::vector<Scored> finalists = picked(survivors, best_of(as_individuals(study, scores), study.finalists));
    if (finalists.size() == 1) return finalists;

    std::vector<Candidate> candidates(finalists.size());
    std::ranges::transform(finalists, candidates.begin(),
                           [&](const Scored& one) { return one.candidate.under_stress(study); });
    scores = scorer.score(candidates, study.final_seeds);
    return picked(finalists, best_of(unbeaten_of(as_individuals(study, scores)), study.finalists));
}

CountResult search_count(const Study& study, Scorer& scorer, std::size_t count, const std::vector<Candidate>& ancestors,
                         std::size_t generations, const Note& note) {
    CountResult result{{study.placement ? fmt::format("{}s_{}", study.placement->kind, count) : "best"}};
    const auto searcher = (is_raced(study) ? make_racing_search : make_genetic_search)(study, scorer, count);
    std::vector<Candidate> first = searcher->begin(ancestors);
    for (Candidate& candidate : first) {
        candidate = candidate.on_trial(study);
    }
    if (study.needs_episodes()) result.fault = scorer.fault_of_all(first, study.search_seeds);
    if (!result.fault.empty()) return result;

    for (std::size_t generation = 0; generation <= generations && !searcher->survivors().empty(); ++generation) {
        if (generation > 0) searcher->improve();
        result.history.generations.push_back(best_scores(study, searcher->survivors()));
        note(fmt::format("{}, generation {} of {}: {}", result.history.title, generation, generations,
                         scores_in_words(study, result.history.generations.back())));
    }
    searcher->finish();
    result.winners = hold_final(study, scorer, searcher->survivors());
    if (result.winners.empty()) result.fault = "no layout keeps the `spacing`; lower `spacing`, or give larger regions";
    return result;
}

/// First for the start's count of sensors, and then outwards from that, each from the winners of its neighbour.
std::map<std::size_t, CountResult> search_all_counts(const Study& study, Scorer& scorer, const Note& note) {
    const Candidate start = Candidate::start(study);
    const std::size_t fewest = study.placement ? study.placement->fewest : 0;
    const std::size_t most = study.placement ? study.placement->most : 0;
    const std::size_t first = std::clamp(start.layout.size(), fewest, most);
    std::map<std::size_t, CountResult> results;
    results[first] = search_count(study, scorer, first, {start}, study.generations, note);

    const auto search_beside = [&](std::size_t count, std::size_t neighbour) {
        std::vector<Candidate> ancestors;
        std::ranges::transform(results[neighbour].winners, std::back_inserter(ancestors), &Scored::candidate);
        if (ancestors.empty()) ancestors = {start};
        const std::size_t generations = is_raced(study) ? study.generations / 8 : study.generations;
        results[count] = search_count(study, scorer, count, ancestors, generations, note);
    };
    for (std::size_t count = first; count > fewest; --count) {
        search_beside(count - 1, count);
    }
    for (std::size_t count = first; count < most; ++count) {
        search_beside(count + 1, count);
    }
    return results;
}

void measure_afresh(const Study& study, Scorer& scorer, Finalist& finalist) {
    const Candidate start = Candidate::start(study);
    const bool is_start = finalist.title == "start";
    finalist.usual = scorer.measure(finalist.candidate, study.fresh_seeds, is_start ? nullptr : &start);
    if (study.stress.empty()) return;
    const Candidate stressed_start = start.under_stress(study);
    finalist.stressed =
        scorer.measure(finalist.candidate.under_stress(study), study.fresh_seeds, is_start ? nullptr : &stressed_start);
}

}  // namespace

std::string scores_in_words(const Study& study, const Scores& scores) {
    Words parts;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        parts.push_back(fmt::format("{} {:.4g}", study.objectives[i].name.text, scores[i]));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

Findings conduct(const Study& study, Scorer& scorer, const Note& note) {
    Findings findings{{{"given"}, {"start", Candidate::start(study)}}};
    scorer.score({{}, Candidate::start(study)}, {study.search_seeds.front()});
    scorer.check_metric_names();

    for (const auto& [count, result] : search_all_counts(study, scorer, note)) {
        if (!result.fault.empty()) {
            findings.faults.emplace_back(count, result.fault);
            continue;
        }
        for (std::size_t i = 0; i < result.winners.size(); ++i) {
            const std::string suffix = result.winners.size() > 1 ? fmt::format("_{}", i + 1) : "";
            findings.finalists.push_back(
                {result.history.title + suffix, result.winners[i].candidate, result.winners[i].scores});
        }
        findings.histories.push_back(result.history);
    }
    if (findings.histories.empty()) {
        study.objectives.front().name.fail(
            fmt::format("no candidate ran, so correct the controller or `{}`. The first failed with: {}",
                        study.placement ? "place" : "vary", findings.faults.back().second));
    }

    for (Finalist& finalist : findings.finalists) {
        measure_afresh(study, scorer, finalist);
        note(fmt::format("{}, on the fresh seeds{}: {}", finalist.title, finalist.stressed ? " under stress" : "",
                         scores_in_words(study, finalist.decisive().scores())));
    }
    return findings;
}

}  // namespace simrob::host::search
