// Which episodes a batch consists of.
#pragma once

#include "io/results/result_store.hpp"
#include "tools/batch/seeds.hpp"

namespace simrob::host {

/// Every `count`th episode.
struct Shard {
    /// "I/N". Shard N is shard 0, so that they may be counted from 0 or from 1.
    static Shard parse(const std::string& typed);
    /// "" for a whole batch.
    std::string to_text() const;

    std::size_t index = 0;
    std::size_t count = 1;
};

struct EpisodeKey {
    std::size_t variant = 0;  ///< the store's number
    std::uint64_t seed = 0;

    bool operator==(const EpisodeKey&) const = default;
    auto operator<=>(const EpisodeKey& other) const {
        return std::pair(variant, seed) <=> std::pair(other.variant, other.seed);
    }
};

struct BatchPlan {
    /// A --robot or --controller that has several values is swept too.
    BatchPlan(const RunSpec& spec, const Words& sweeps, Seeds all_seeds);

    /// Seed by seed, so that a batch that is cut short is still paired. The store gets any variants that it lacks.
    std::vector<EpisodeKey> episodes(ResultStore& store, const Shard& shard = {}) const;

    BatchDefinition definition;
    std::vector<Variant> variants;
    Seeds seeds;
};

}  // namespace simrob::host
