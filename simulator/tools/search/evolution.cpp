#include "tools/search/evolution.hpp"

#include <algorithm>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/bfe.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <pagmo/utils/multi_objective.hpp>

namespace simrob::host::search {
namespace {

/// NSGA-II needs two objectives. With a lone one repeated, it is a plain genetic algorithm that keeps its best.
Costs as_fitness(Costs costs) {
    if (costs.size() == 1) costs.push_back(costs.front());
    return costs;
}

struct JudgedProblem {
    const Judge* judge = nullptr;
    std::size_t gene_count = 1;
    std::size_t fitness_count = 2;

    std::pair<Genes, Genes> get_bounds() const { return {Genes(gene_count, 0), Genes(gene_count, 1)}; }
    std::size_t get_nobj() const { return fitness_count; }
    Costs fitness(const Genes& genes) const { return batch_fitness(genes); }

    Costs batch_fitness(const Genes& joined) const {
        std::vector<Genes> batch;
        for (const double gene : joined) {
            if (batch.empty() || batch.back().size() == gene_count) batch.emplace_back();
            batch.back().push_back(gene);
        }
        Costs all;
        for (const Costs& costs : (*judge)(batch)) {
            std::ranges::copy(as_fitness(costs), std::back_inserter(all));
        }
        return all;
    }
};

}  // namespace

std::vector<Individual> evolve_once(const std::vector<Individual>& population, const Judge& judge, std::uint32_t seed) {
    const auto& [some_genes, some_costs] = population.front();
    pagmo::population parents(JudgedProblem{&judge, some_genes.size(), as_fitness(some_costs).size()}, 0, seed);
    for (const auto& [genes, costs] : population) {
        parents.push_back(genes, as_fitness(costs));
    }
    // Generations are few, so steps are bolder than is usual: an index of 5 moves a gene by a seventh on average.
    constexpr double crossover_chance = 0.9;
    constexpr double distribution_index = 5;
    const double mutation_chance = std::min(1.5 / static_cast<double>(some_genes.size()), 0.5);
    pagmo::nsga2 algorithm(1, crossover_chance, distribution_index, mutation_chance, distribution_index, seed);
    algorithm.set_bfe(pagmo::bfe());
    const pagmo::population survivors = algorithm.evolve(parents);

    std::vector<Individual> next;
    for (std::size_t i = 0; i < survivors.size(); ++i) {
        next.push_back({survivors.get_x()[i], survivors.get_f()[i]});
        next.back().costs.resize(some_costs.size());
    }
    return next;
}

std::vector<Individual> best_of(std::vector<Individual> individuals, std::size_t count) {
    std::ranges::stable_sort(individuals, {}, &Individual::costs);
    if (individuals.size() <= count || individuals.front().costs.size() == 1) {
        individuals.resize(std::min(count, individuals.size()));
        return individuals;
    }
    std::vector<Costs> costs(individuals.size());
    std::ranges::transform(individuals, costs.begin(), &Individual::costs);
    std::vector<std::size_t> chosen = pagmo::select_best_N_mo(costs, count);
    std::ranges::sort(chosen);
    std::vector<Individual> best(count);
    std::ranges::transform(chosen, best.begin(), [&](std::size_t i) { return individuals[i]; });
    return best;
}

std::vector<Individual> unbeaten_of(const std::vector<Individual>& individuals) {
    std::vector<Individual> unbeaten;
    for (const Individual& one : individuals) {
        const auto beats_it = [&](const Individual& other) { return pagmo::pareto_dominance(other.costs, one.costs); };
        if (std::ranges::any_of(individuals, beats_it)) continue;
        if (std::ranges::count(unbeaten, one.costs, &Individual::costs) == 0) unbeaten.push_back(one);
    }
    return unbeaten;
}

}  // namespace simrob::host::search
