#include "tools/batch/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/platform/shell.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

/// Gathers one variant's episodes, which come in order of seed.
class Tally {
public:
    VariantSummary summary;
    std::vector<std::pair<std::uint64_t, bool>> verdicts;

    void add(const EpisodeResult& episode) {
        ++summary.episodes;
        verdicts.emplace_back(episode.seed, episode.is_success());
        for (const NamedValue& metric : episode.metrics) {
            add_metric(metric);
        }
        if (episode.is_success()) {
            durations_.emplace_back(episode.sim_time, episode.seed);
            return;
        }
        failures_.add(episode.reason.empty() ? episode.outcome : episode.reason, episode.seed, !episode.hash.empty());
    }

    void finish() {
        summary.successes = durations_.size();
        std::ranges::sort(durations_);
        if (!durations_.empty()) summary.typical_seed = durations_[durations_.size() / 2].second;
        summary.failures = failures_.commonest_first();
    }

    PairedShares compared_with(const Tally& first) const {
        const std::map<std::uint64_t, bool> theirs(first.verdicts.begin(), first.verdicts.end());
        PairedShares shares;
        for (const auto& [seed, succeeded] : verdicts) {
            const auto other = theirs.find(seed);
            if (other != theirs.end()) shares.add(other->second, succeeded);
        }
        return shares;
    }

private:
    void add_metric(const NamedValue& metric) {
        if (!std::isfinite(metric.value)) return;
        if (std::ranges::count(summary.metrics, metric.name, &MetricValues::name) == 0)
            summary.metrics.push_back({metric.name});
        std::ranges::find(summary.metrics, metric.name, &MetricValues::name)->values.push_back(metric.value);
    }

    std::vector<std::pair<double, std::uint64_t>> durations_;  ///< of the successes, with their seeds
    FailureGroups failures_;
};

}  // namespace

BatchSummary::BatchSummary(const ResultStore& store, std::optional<std::vector<EpisodeKey>> wanted)
    : batch(store.batch()), definitions(store.variants()) {
    if (wanted) std::ranges::sort(*wanted);
    std::map<std::size_t, Tally> tallies;
    store.for_each([&](const EpisodeResult& episode) {
        if (!wanted || std::ranges::binary_search(*wanted, EpisodeKey{episode.variant, episode.seed}))
            tallies[episode.variant].add(episode);
    });
    for (auto& [number, tally] : tallies) {
        tally.finish();
        VariantSummary& summary = variants.emplace_back(std::move(tally.summary));
        summary.variant = number;
        for (std::size_t key = 0; key < batch.keys.size(); ++key) {
            summary.title += printable(
                fmt::format("{}{}={}", key > 0 ? ", " : "", batch.keys[key], definitions[number].labels[key]));
        }
        if (variants.size() > 1) {
            const PairedShares shares = tally.compared_with(tallies.begin()->second);
            if (shares.pairs > 0) summary.against_first = shares;
        }
        episodes += summary.episodes;
        successes += summary.successes;
    }
}

RunSpec BatchSummary::spec_for(const VariantSummary& summary, std::uint64_t seed) const {
    return spec_of(batch, definitions[summary.variant].overrides, seed);
}

std::string BatchSummary::command_for(const VariantSummary& summary, std::uint64_t seed) const {
    return "simrob run " + shell_words(as_arguments(spec_for(summary, seed)));
}

}  // namespace simrob::host
