// The genetic algorithm. The only user of pagmo.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace simrob::host::search {

using Genes = std::vector<double>;  ///< each from 0 to 1
using Costs = std::vector<double>;  ///< one for each objective; lower is better

struct Individual {
    Genes genes;
    Costs costs;
};

using Judge = std::function<std::vector<Costs>(const std::vector<Genes>&)>;

/// One generation of NSGA-II. Each child is judged once, and the best of parents and children survive.
/// The population is a multiple of 4.
std::vector<Individual> evolve_once(const std::vector<Individual>& population, const Judge& judge, std::uint32_t seed);

/// The best `count`: by Pareto front, and within one by how far each is from its neighbours. They come in order of
/// cost.
std::vector<Individual> best_of(std::vector<Individual> individuals, std::size_t count);

/// Those that no other beats or equals on every objective. Of equals, the first is kept.
std::vector<Individual> unbeaten_of(const std::vector<Individual>& individuals);

}  // namespace simrob::host::search
