// Improves layouts by small changes, and spends episodes where they decide something.
//
// In each generation the best few layouts so far, the parents, run on new seeds. Challengers, which differ from them a
// little, then race by successive halving: all get a few seeds, the better half get twice as many, and so on. The seeds
// on which the parents did worst come first, since an easy seed tells no two layouts apart.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "core/model/random.hpp"
#include "tools/search/searcher.hpp"

namespace simrob::host::search {
namespace {

constexpr std::size_t parent_count = 2;

class RacingSearch final : public Searcher {
public:
    RacingSearch(const Study& study, Scorer& scorer, std::size_t sensor_count)
        : study_(study),
          placement_(*study.placement),
          scorer_(scorer),
          sensor_count_(sensor_count),
          chance_(study.seed, fmt::format("search/{}", sensor_count)) {}

    std::vector<Candidate> begin(const std::vector<Candidate>& ancestors) override {
        std::vector<Candidate> parents;
        std::ranges::copy_if(ancestors, std::back_inserter(parents),
                             [&](const Candidate& one) { return one.layout.size() == sensor_count_; });
        std::vector<Candidate> challengers = make_challengers(ancestors);
        race(parents, challengers, ancestors);
        challengers.insert(challengers.begin(), parents.begin(), parents.end());
        return challengers;
    }

    void improve() override {
        std::vector<Candidate> parents;
        for (std::size_t i = 0; i < std::min(parent_count, survivors_.size()); ++i) {
            parents.push_back(survivors_[i].candidate);
        }
        race(parents, make_challengers(parents), parents);
    }

    /// Lucky challengers bring moves that do nothing or a little harm. So the best layout's sensors go back to their
    /// first places, one at a time, for as long as that makes it no worse.
    void finish() override {
        if (survivors_.empty() || sensor_count_ != placement_.start().size()) return;
        const Seeds seeds = take_seeds(4 * study_.race_seeds);
        std::vector<Candidate> best;
        for (std::size_t i = 0; i < std::min(parent_count, survivors_.size()); ++i) {
            best.push_back(survivors_[i].candidate);
        }
        for (survivors_ = rank(best, seeds);;) {
            const std::vector<Scored> plainer = rank(with_a_move_undone(survivors_.front().candidate), seeds);
            if (plainer.empty() ||
                as_costs(study_, plainer.front().scores) > as_costs(study_, survivors_.front().scores))
                return;
            survivors_.insert(survivors_.begin(), plainer.front());
        }
    }

    std::vector<Scored> survivors() const override { return survivors_; }

private:
    // ---- New candidates ----

    std::size_t pick(std::size_t count) { return chance_() % count; }

    SensorGenes anywhere() {
        SensorGenes genes;
        std::ranges::generate(genes, [&] { return chance_.uniform(); });
        genes[tilt_gene] = (genes[tilt_gene] + chance_.uniform()) / 2;  // the extremes are seldom of use
        return genes;
    }

    double nudged(double gene, double sigma) { return std::clamp(gene + sigma * chance_.normal(), 0.0, 1.0); }

    Layout::iterator any_movable(Layout& layout) {
        std::vector<Layout::iterator> movable;
        for (auto sensor = layout.begin(); sensor != layout.end(); ++sensor) {
            if (!placement_.is_kept(*sensor)) movable.push_back(sensor);
        }
        return movable.empty() ? layout.end() : movable[pick(movable.size())];
    }

    SensorGenes near(SensorGenes genes) {
        genes[place_gene] = std::fmod(genes[place_gene] + 1 + std::clamp(0.07 * chance_.normal(), -1.0, 1.0), 1.0);
        for (const SensorGene gene : {height_gene, turn_gene, tilt_gene}) {
            if (chance_.uniform() < 0.5) genes[gene] = nudged(genes[gene], 0.25);
        }
        return genes;
    }

    /// Anywhere, and often at the height and angles of another sensor, since those are known to be of use.
    SensorGenes elsewhere(const Layout& layout) {
        if (layout.empty() || chance_.uniform() < 0.25) return anywhere();
        const PlacedSensor& model = layout[pick(layout.size())];
        if (placement_.is_kept(model)) return anywhere();
        SensorGenes genes = placement_.genes_of(model);
        genes[place_gene] = chance_.uniform();
        return genes;
    }

    /// Moves one sensor, or changes one variable.
    void mutate(Genes& genes, Layout& layout) {
        const auto sensor = any_movable(layout);
        if (!genes.empty() && (sensor == layout.end() || chance_.uniform() < 0.3)) {
            double& gene = genes[pick(genes.size())];
            gene = nudged(gene, 0.2);
        } else if (sensor != layout.end()) {
            sensor->genes = chance_.uniform() < 0.7 ? elsewhere(layout) : near(placement_.genes_of(*sensor));
        }
    }

    Candidate child_of(const std::vector<Candidate>& parents, bool may_be_plain) {
        const Candidate& parent = parents[std::min(pick(parents.size()), pick(parents.size()))];  // the better, mostly
        Genes genes = parent.genes;
        Layout layout = parent.layout;
        const Layout& mate = parents[pick(parents.size())].layout;
        for (PlacedSensor& sensor : layout) {
            const auto same = std::ranges::find(mate, sensor.name, &PlacedSensor::name);
            if (same != mate.end() && chance_.uniform() < 0.5) sensor = *same;
        }
        while (layout.size() > sensor_count_) {
            layout.erase(any_movable(layout));
        }
        while (layout.size() < sensor_count_) {
            layout.push_back({placement_.free_name(layout), elsewhere(layout)});
        }
        if (!may_be_plain) mutate(genes, layout);
        return {study_, genes, layout};
    }

    /// First those that only mix the parents, or have a sensor more or less; then those with a change besides.
    std::vector<Candidate> make_challengers(const std::vector<Candidate>& parents) {
        for (const Candidate& parent : parents) {
            tried_.insert(as_arguments(parent.overrides(study_)));
        }
        std::vector<Candidate> challengers;
        for (std::size_t tries = 0; challengers.size() < study_.population && tries < 20 * study_.population; ++tries) {
            Candidate child = child_of(parents, tries < study_.population);
            if (placement_.can_be_built(child.layout) && tried_.insert(as_arguments(child.overrides(study_))).second)
                challengers.push_back(std::move(child));
        }
        return challengers;
    }

    std::vector<Candidate> with_a_move_undone(const Candidate& candidate) const {
        std::vector<Candidate> plainer;
        for (const PlacedSensor& first : placement_.start()) {
            Layout layout = candidate.layout;
            const auto moved = std::ranges::find(layout, first.name, &PlacedSensor::name);
            if (moved != layout.end() && std::exchange(*moved, first) != first && placement_.can_be_built(layout))
                plainer.emplace_back(study_, candidate.genes, layout);
        }
        return plainer;
    }

    // ---- The race ----

    std::vector<Candidate> on_trial(std::vector<Candidate> candidates) const {
        for (Candidate& candidate : candidates) {
            candidate = candidate.on_trial(study_);
        }
        return candidates;
    }

    /// The best first. Of equals, the earlier comes first.
    std::vector<Scored> rank(const std::vector<Candidate>& candidates, const Seeds& seeds) {
        const std::vector<Scores> scores = scorer_.score(on_trial(candidates), seeds);
        std::vector<Scored> ranked;
        ranked.reserve(candidates.size());
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            ranked.push_back({candidates[i], scores[i]});
        }
        std::ranges::stable_sort(ranked, {}, [&](const Scored& one) { return as_costs(study_, one.scores); });
        return ranked;
    }

    /// The next of the search seeds.
    Seeds take_seeds(std::size_t count) {
        const Seeds& all = study_.search_seeds;
        Seeds seeds(std::min(count, all.size()));
        std::ranges::generate(seeds, [&] { return all[seeds_used_++ % all.size()]; });
        return seeds;
    }

    /// Those for a race, with those first on which `judges` do worst.
    Seeds next_seeds(const std::vector<Candidate>& judges) {
        Seeds seeds = take_seeds(study_.race_seeds);
        scorer_.run(on_trial(judges), seeds);
        std::map<std::uint64_t, double> costs;
        for (const Candidate& judge : on_trial(judges)) {
            const std::vector<double> values = scorer_.values_of(judge, seeds, study_.objectives.front());
            for (std::size_t i = 0; i < seeds.size(); ++i) {
                costs[seeds[i]] += as_costs(study_, {values[i]}).front();
            }
        }
        std::ranges::stable_sort(seeds, std::greater(), [&](std::uint64_t seed) { return costs[seed]; });
        return seeds;
    }

    void race(std::vector<Candidate> parents, std::vector<Candidate> challengers,
              const std::vector<Candidate>& judges) {
        const Seeds seeds = next_seeds(judges);
        while (challengers.size() > parent_count) {
            const auto share = static_cast<std::ptrdiff_t>(1 + (parent_count * seeds.size() - 1) / challengers.size());
            const std::vector<Scored> ranked = rank(challengers, Seeds(seeds.begin(), seeds.begin() + share));
            challengers.resize(std::max((challengers.size() + 1) / 2, parent_count));
            for (std::size_t i = 0; i < challengers.size(); ++i) {
                challengers[i] = ranked[i].candidate;
            }
        }
        parents.insert(parents.end(), challengers.begin(), challengers.end());
        survivors_ = rank(parents, seeds);
    }

    const Study& study_;
    const Placement& placement_;
    Scorer& scorer_;
    std::size_t sensor_count_;
    RandomStream chance_;
    std::size_t seeds_used_ = 0;
    std::set<Words> tried_;
    std::vector<Scored> survivors_;  ///< the best first
};

}  // namespace

std::unique_ptr<Searcher> make_racing_search(const Study& study, Scorer& scorer, std::size_t sensor_count) {
    return std::make_unique<RacingSearch>(study, scorer, sensor_count);
}

}  // namespace simrob::host::search
