#include "tools/batch/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "io/results/trace.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/episode_pool.hpp"
#include "tools/batch/episode_source.hpp"

namespace simrob::host {

std::vector<std::string> check_plan(const BatchPlan& plan, const Hosting& hosting) {
    EpisodeSource source({hosting.prefix});
    std::vector<std::string> warnings;
    for (const Variant& variant : plan.variants) {
        source.start(run_arguments(plan.definition, variant, plan.seeds.front()), warnings);
    }
    return warnings;
}

void check_inputs(ResultStore& store, const Hosting& hosting) {
    store.add_inputs(DigestedFiles(hosting.prefix).digest_anew(store.inputs()));
}

std::vector<EpisodeKey> missing_from(const ResultStore& store, std::vector<EpisodeKey> wanted) {
    std::erase_if(wanted, [&](const EpisodeKey& key) { return store.holds(key.variant, key.seed); });
    return wanted;
}

void run_episodes(ResultStore& store, const std::vector<EpisodeKey>& episodes, std::size_t jobs, const Hosting& hosting,
                  const std::function<bool(std::size_t)>& go_on) {
    EpisodePool pool(jobs, hosting);
    std::size_t submitted = 0;
    const auto keep_busy = [&] {
        for (; submitted < episodes.size() && pool.has_room(); ++submitted) {
            const auto& [variant, seed] = episodes[submitted];
            pool.submit(submitted, run_arguments(store.batch(), store.variants()[variant], seed));
        }
    };
    constexpr std::chrono::milliseconds between_saves(250);  // each waits for the disk
    auto saved_at = std::chrono::steady_clock::now();
    keep_busy();
    for (std::size_t done = 0; go_on(done) && !pool.is_idle();) {
        std::vector<EpisodePool::Finished> finished = pool.collect();
        keep_busy();
        for (auto& [ticket, result, inputs] : finished) {
            store.add_inputs(inputs);
            result.variant = episodes[ticket].variant;
            result.seed = episodes[ticket].seed;
            store.add(result);
            ++done;
        }
        if (std::chrono::steady_clock::now() - saved_at < between_saves) continue;
        store.save();
        saved_at = std::chrono::steady_clock::now();
    }
    store.save();
}

std::size_t export_results(const ResultStore& store, const std::filesystem::path& target) {
    Words metrics;
    std::size_t rows = 0;
    store.for_each([&](const EpisodeResult& episode) {
        ++rows;
        for (const NamedValue& metric : episode.metrics) {
            if (std::ranges::count(metrics, metric.name) == 0) metrics.push_back(metric.name);
        }
    });
    Words header{"seed", "outcome", "hash"};
    std::ranges::transform(store.batch().keys, std::back_inserter(header), csv_field);
    std::ranges::transform(metrics, std::back_inserter(header), csv_field);
    DraftFile file(target);
    file.write(fmt::format("{},sim_time,reason\n", fmt::join(header, ",")));

    store.for_each([&](const EpisodeResult& episode) {
        Words row{std::to_string(episode.seed), csv_field(episode.outcome), csv_field(episode.hash)};
        for (const std::string& label : store.variants()[episode.variant].labels) {
            const bool is_number = label.find_first_not_of("-.0123456789") == std::string::npos;
            row.push_back(is_number ? label : csv_field(label));
        }
        for (const std::string& name : metrics) {
            const auto found = std::ranges::find(episode.metrics, name, &NamedValue::name);
            row.push_back(found == episode.metrics.end() || std::isnan(found->value)
                              ? ""
                              : fmt::format("{}", found->value + 0.0));
        }
        file.write(fmt::format("{},{},{}\n", fmt::join(row, ","), episode.sim_time,
                               csv_field(episode.reason.substr(0, episode.reason.find('\n')))));
    });
    sync_and_publish(file);
    return rows;
}

}  // namespace simrob::host
