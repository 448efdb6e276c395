// What a store's episodes come to.
#pragma once

#include "tools/batch/failure_groups.hpp"
#include "tools/batch/plan.hpp"
#include "tools/report/statistics.hpp"

namespace simrob::host {

struct MetricValues {
    std::string name;
    std::vector<double> values;  ///< of the episodes that have one
};

struct VariantSummary {
    std::size_t variant = 0;
    std::string title;  ///< "noise=2, robot=puck", or "" without a sweep
    std::size_t episodes = 0;
    std::size_t successes = 0;
    std::vector<MetricValues> metrics;
    std::vector<FailureGroup> failures;  ///< the commonest first
    std::optional<PairedShares> against_first;
    std::optional<std::uint64_t> typical_seed;  ///< the success of median duration

    Estimate success_rate() const { return estimate_share(successes, episodes); }
};

struct BatchSummary {
    /// Of every episode in the store, or only of those that are `wanted`.
    explicit BatchSummary(const ResultStore& store, std::optional<std::vector<EpisodeKey>> wanted = {});

    RunSpec spec_for(const VariantSummary& summary, std::uint64_t seed) const;
    /// That reproduces an episode.
    std::string command_for(const VariantSummary& summary, std::uint64_t seed) const;

    BatchDefinition batch;
    std::vector<Variant> definitions;      ///< by the store's numbers
    std::vector<VariantSummary> variants;  ///< those that have episodes
    std::size_t episodes = 0;
    std::size_t successes = 0;
};

}  // namespace simrob::host
