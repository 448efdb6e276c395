// Breeds candidates with NSGA-II. Their genes are the variables', and then those of each sensor that may move.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/model/random.hpp"
#include "tools/search/searcher.hpp"

namespace simrob::host::search {
namespace {

class GeneticSearch final : public Searcher {
public:
    GeneticSearch(const Study& study, Scorer& scorer, std::size_t sensor_count)
        : study_(study),
          scorer_(scorer),
          even_(study, study.middle_genes(), study.placement ? study.placement->even(sensor_count) : Layout()),
          chance_(study.seed, fmt::format("search/{}", sensor_count)) {}

    std::vector<Candidate> begin(const std::vector<Candidate>& ancestors) override {
        constexpr std::size_t tries_per_place = 3;  // most layouts by chance are useless, and quickly shown to be so
        std::vector<Genes> founders{genes_like(&even_)};
        while (founders.size() < tries_per_place * study_.population) {
            const Candidate& ancestor = ancestors[founders.size() % ancestors.size()];
            // One with a sensor too few is worth many tries, each with that sensor somewhere else.
            const std::size_t tries =
                ancestor.layout.size() < even_.layout.size() ? 2 * study_.population : ancestors.size();
            founders.push_back(genes_like(study_.placement && founders.size() <= tries ? &ancestor : nullptr));
        }
        const std::vector<Costs> costs = judge(founders);
        std::vector<Candidate> tried;
        for (std::size_t i = 0; i < founders.size(); ++i) {
            population_.push_back({founders[i], costs[i]});
            tried.push_back(candidate_of(founders[i]));
        }
        population_ = best_of(population_, study_.population);
        return tried;
    }

    void improve() override {
        if (population_.front().genes.empty()) return;  // every sensor is kept
        population_ = evolve_once(
            population_, [this](const std::vector<Genes>& children) { return judge(children); },
            static_cast<std::uint32_t>(chance_()));
    }

    std::vector<Scored> survivors() const override {
        std::vector<Scored> all;
        all.reserve(population_.size());
        for (const Individual& one : population_) {
            all.push_back({candidate_of(one.genes), scores_.at(one.genes)});
        }
        return all;
    }

private:
    /// What `model` lacks is left to chance.
    Genes genes_like(const Candidate* model) {
        Genes genes = model != nullptr ? model->genes : Genes();
        const auto fill_to = [&](std::size_t size) {
            std::generate_n(std::back_inserter(genes), size - genes.size(), [&] { return chance_.uniform(); });
        };
        fill_to(even_.genes.size());
        const Layout& known = model != nullptr ? model->layout : Layout();
        for (const PlacedSensor& sensor : even_.layout) {
            if (!sensor.genes) continue;
            if (const auto same = std::ranges::find(known, sensor.name, &PlacedSensor::name); same != known.end()) {
                std::ranges::copy(study_.placement->genes_of(*same), std::back_inserter(genes));
            } else {
                fill_to(genes.size() + genes_per_sensor);
            }
        }
        return genes;
    }

    Candidate candidate_of(const Genes& genes) const {
        auto next = genes.begin() + std::ssize(even_.genes);
        const Genes of_variables(genes.begin(), next);
        Layout layout = even_.layout;
        for (PlacedSensor& sensor : layout) {
            if (sensor.genes) next = std::ranges::copy_n(next, genes_per_sensor, sensor.genes->begin()).in;
        }
        return {study_, of_variables, layout};
    }

    std::vector<Costs> judge(const std::vector<Genes>& batch) {
        std::vector<Candidate> candidates;
        std::vector<Scores*> slots;
        for (const Genes& genes : batch) {
            const Candidate candidate = candidate_of(genes);
            scores_[genes] = Scores(study_.objectives.size(), NAN);
            if (study_.placement && !study_.placement->can_be_built(candidate.layout)) continue;
            candidates.push_back(candidate.on_trial(study_));
            slots.push_back(&scores_[genes]);
        }
        const std::vector<Scores> scores = scorer_.screen(candidates, study_.search_seeds);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            *slots[i] = scores[i];
        }
        std::vector<Costs> costs(batch.size());
        std::ranges::transform(batch, costs.begin(),
                               [&](const Genes& genes) { return as_costs(study_, scores_[genes]); });
        return costs;
    }

    const Study& study_;
    Scorer& scorer_;
    Candidate even_;
    RandomStream chance_;
    std::vector<Individual> population_;
    std::map<Genes, Scores> scores_;
};

}  // namespace

std::unique_ptr<Searcher> make_genetic_search(const Study& study, Scorer& scorer, std::size_t sensor_count) {
    return std::make_unique<GeneticSearch>(study, scorer, sensor_count);
}

}  // namespace simrob::host::search
