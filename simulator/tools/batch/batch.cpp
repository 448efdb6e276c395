#include "tools/batch/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <thread>

#include "core/model/parallel.hpp"
#include "io/results/trace.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/episode_runner.hpp"

namespace simrob::host {
namespace {

bool has_controller_failed(const EpisodeRunner::Finished& episode) {
    return episode.result.outcome == name_of(Outcome::controller_error);
}

}  // namespace

Simulation start_quietly(const RunSpec& spec, Workspace& workspace) {
    return {spec, workspace, {.output = null_device}};
}

std::vector<std::string> check_plan(const BatchPlan& plan) {
    Workspace workspace;
    std::vector<std::string> warnings;
    for (const Variant& variant : plan.variants) {
        RunSpec spec = spec_of(plan.definition, variant.overrides, plan.seeds.front());
        spec.limits = {};  // an episode that goes past them is a result
        spec.warn = [&](const std::string& warning) { warnings.push_back(warning); };
        start_quietly(spec, workspace);
    }
    return warnings;
}

void check_inputs(ResultStore& store) {
    store.add_inputs(DigestedFiles().digest_anew(store.inputs()));
}

std::vector<EpisodeKey> missing_from(const ResultStore& store, std::vector<EpisodeKey> wanted) {
    std::erase_if(wanted, [&](const EpisodeKey& key) { return store.holds(key.variant, key.seed); });
    return wanted;
}

void run_episodes(ResultStore& store, const std::vector<EpisodeKey>& episodes, std::size_t jobs, bool has_limits,
                  const std::function<bool(std::size_t)>& go_on) {
    std::mutex finishing;
    std::vector<EpisodeRunner::Finished> finished;
    std::stop_source stop;
    std::future<void> running = std::async(std::launch::async, [&, batch = store.batch(), variants = store.variants()] {
        std::vector<std::optional<EpisodeRunner>> runners(jobs);
        ThreadGroup(jobs).for_each_in_order(episodes.size(), [&](std::size_t index, std::size_t slot) {
            RunSpec spec = spec_of(batch, variants[episodes[index].variant].overrides, episodes[index].seed);
            if (!has_limits) spec.limits = {infinity, std::uint64_t{1} << 50U};
            if (!runners[slot]) runners[slot].emplace(stop.get_token());
            EpisodeRunner::Finished episode = runners[slot]->run(std::move(spec));
            episode.result.variant = episodes[index].variant;
            const std::lock_guard lock(finishing);
            finished.push_back(std::move(episode));
        });
    });
    const std::unique_ptr<std::stop_source, void (*)(std::stop_source*)> stop_at_end(
        &stop, [](std::stop_source* source) { source->request_stop(); });

    // Only this thread writes to the store.
    constexpr std::chrono::milliseconds between_saves(250);  // each waits for the disk
    std::size_t done = 0;
    for (bool is_over = false; !is_over;) {
        if (!go_on(done)) stop.request_stop();
        is_over = running.wait_for(between_saves) == std::future_status::ready;
        std::unique_lock lock(finishing);
        std::vector<EpisodeRunner::Finished> news = std::exchange(finished, {});
        lock.unlock();
        // Slurm, and a shutdown, signal all processes in any order. A controller that died of that is no result.
        if (std::ranges::any_of(news, has_controller_failed)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            if (!go_on(done)) std::erase_if(news, has_controller_failed);
        }
        for (const auto& [result, inputs] : news) {
            store.add_inputs(inputs);
            store.add(result);
        }
        store.save();
        done += news.size();
    }
    if (go_on(done) && !stop.stop_requested()) running.get();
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
