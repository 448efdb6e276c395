#include "tools/search/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/model/random.hpp"
#include "tools/search/evolution.hpp"

namespace simrob::host::search {
namespace {

constexpr double worst_cost = 1e30;

Genes starting_genes(const Study& study, std::size_t sensor_count) {
    Genes genes = study.middle_genes();
    if (study.placement) std::ranges::copy(study.placement->even_genes(sensor_count), std::back_inserter(genes));
    return genes;
}

/// The search for one count of sensors.
class CountSearch {
public:
    CountSearch(const Study& study, Scorer& scorer, std::size_t sensor_count)
        : study_(study),
          scorer_(scorer),
          sensor_count_(sensor_count),
          chance_(study.seed, fmt::format("search/{}", sensor_count)) {
        history.title = study.placement ? fmt::format("{}s_{}", study.placement->kind, sensor_count) : "best";
    }

    /// From the starting point, from `ancestors` with a sensor added, and from chance.
    void found(const std::vector<Individual>& ancestors) {
        constexpr std::size_t tries_per_place = 3;  // most layouts by chance are useless, and quickly shown to be so
        std::vector<Genes> founders{starting_genes(study_, sensor_count_)};
        while (founders.size() < tries_per_place * study_.population) {
            const bool has_ancestor = !ancestors.empty() && founders.size() <= 2 * study_.population;
            Genes genes = has_ancestor ? ancestors[(founders.size() - 1) % ancestors.size()].genes : Genes();
            while (genes.size() < founders.front().size()) {
                genes.push_back(chance_.uniform());
            }
            founders.push_back(genes);
        }
        const std::vector<Costs> costs = judge(founders);
        for (std::size_t i = 0; i < founders.size(); ++i) {
            population_.push_back({founders[i], costs[i]});
        }
        population_ = best_of(population_, study_.population);
        record_best();
        if (!std::ranges::all_of(history.generations.back(), [](double best) { return std::isnan(best); })) return;
        if (const std::string fault = scorer_.some_fault(); !fault.empty() && !study_.placement) {
            study_.objectives.front().name.fail(
                "no candidate has a value for this, so correct `vary`. One failed with: " + fault);
        }
    }

    void breed() {
        population_ = evolve_once(
            population_, [this](const std::vector<Genes>& children) { return judge(children); },
            static_cast<std::uint32_t>(chance_()));
        record_best();
    }

    /// The best were partly lucky, so several are judged again on other seeds.
    std::vector<Individual> hold_final() const {
        std::set<Words> seen;
        std::vector<Individual> finalists;
        std::ranges::copy_if(population_, std::back_inserter(finalists), [&](const Individual& one) {
            return seen.insert(as_arguments(Candidate(study_, one.genes).overrides(study_))).second;
        });
        finalists = best_of(finalists, study_.finalists);
        std::vector<Candidate> candidates(finalists.size());
        std::ranges::transform(finalists, candidates.begin(),
                               [&](const Individual& one) { return on_trial(one.genes); });
        const std::vector<Scores> scores = scorer_.score(candidates, study_.final_seeds);
        for (std::size_t i = 0; i < finalists.size(); ++i) {
            finalists[i].costs = as_costs(scores[i]);
        }
        return best_of(unbeaten_of(finalists), study_.finalists);
    }

    Finalist as_contestant(const Genes& genes, const std::string& suffix) const {
        return {history.title + suffix,
                {study_, genes},
                as_scores(std::ranges::find(population_, genes, &Individual::genes)->costs)};
    }

    History history;

private:
    Candidate on_trial(const Genes& genes) const { return Candidate(study_, genes).under_stress(study_); }

    Costs as_costs(Scores scores) const {
        for (std::size_t i = 0; i < scores.size(); ++i) {
            scores[i] = std::isnan(scores[i]) ? worst_cost : sign(i) * scores[i];
        }
        return scores;
    }

    Scores as_scores(Costs costs) const {
        for (std::size_t i = 0; i < costs.size(); ++i) {
            costs[i] = costs[i] == worst_cost ? std::nan("") : sign(i) * costs[i];
        }
        return costs;
    }

    double sign(std::size_t objective) const { return study_.objectives[objective].is_maximised ? -1 : 1; }

    std::vector<Costs> judge(const std::vector<Genes>& batch) const {
        std::vector<Candidate> candidates(batch.size());
        std::ranges::transform(batch, candidates.begin(), [&](const Genes& genes) {
            Candidate candidate = on_trial(genes);
            if (study_.trial_duration)
                candidate.values.emplace_back("duration", fmt::format("{}", *study_.trial_duration));
            return candidate;
        });
        std::vector<Scores> scores = scorer_.screen(candidates, study_.search_seeds);
        std::ranges::transform(scores, scores.begin(), [&](const Scores& one) { return as_costs(one); });
        return scores;
    }

    void record_best() {
        Costs best = population_.front().costs;
        for (const Individual& one : population_) {
            std::ranges::transform(best, one.costs, best.begin(), std::ranges::min);
        }
        history.generations.push_back(as_scores(best));
    }

    const Study& study_;
    Scorer& scorer_;
    std::size_t sensor_count_;
    RandomStream chance_;
    std::vector<Individual> population_;
};

}  // namespace

Candidate starting_point(const Study& study) {
    return {study, starting_genes(study, study.placement ? study.placement->start_count : 0)};
}

std::string scores_in_words(const Study& study, const Scores& scores) {
    Words parts;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        parts.push_back(fmt::format("{} {:.4g}", study.objectives[i].name.text, scores[i]));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

Findings conduct(const Study& study, Scorer& scorer, const std::function<void(const std::string&)>& note) {
    Findings findings{{{"given"}, {"start", starting_point(study)}}};
    scorer.score({{}, starting_point(study)}, {study.search_seeds.front()});
    scorer.check_metric_names();

    std::vector<Individual> winners;
    const std::size_t most = study.placement ? study.placement->most : 0;
    for (std::size_t count = study.placement ? study.placement->fewest : 0; count <= most; ++count) {
        CountSearch contest(study, scorer, count);
        for (std::size_t generation = 0; generation <= study.generations; ++generation) {
            generation == 0 ? contest.found(winners) : contest.breed();
            note(fmt::format("{}, generation {} of {}: {}", contest.history.title, generation, study.generations,
                             scores_in_words(study, contest.history.generations.back())));
        }
        winners = contest.hold_final();
        for (std::size_t i = 0; i < winners.size(); ++i) {
            findings.finalists.push_back(
                contest.as_contestant(winners[i].genes, winners.size() > 1 ? fmt::format("_{}", i + 1) : ""));
        }
        findings.histories.push_back(contest.history);
    }

    for (Finalist& finalist : findings.finalists) {
        finalist.fresh = scorer.score({finalist.candidate}, study.fresh_seeds).front();
        note(fmt::format("{}, afresh: {}", finalist.title, scores_in_words(study, finalist.fresh)));
        if (study.needs_episodes()) finalist.fresh_episodes = scorer.run({finalist.candidate}, study.fresh_seeds);
    }
    return findings;
}

}  // namespace simrob::host::search
