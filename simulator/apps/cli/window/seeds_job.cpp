#include <fmt/format.h>

#include <atomic>
#include <future>

#include "apps/cli/window/jobs.hpp"
#include "core/model/parallel.hpp"
#include "tools/batch/episode_runner.hpp"
#include "tools/batch/failure_groups.hpp"
#include "tools/report/statistics.hpp"

namespace simrob::host {
namespace {

/// `episodes` are those that are over, by seed.
JobReport report_on_seeds(const std::map<std::uint64_t, EpisodeResult>& episodes, std::size_t count) {
    FailureGroups groups;
    std::size_t successes = 0;
    double total_time = 0;
    for (const auto& [seed, episode] : episodes) {
        if (!episode.is_success()) {
            groups.add(episode.reason.empty() ? episode.outcome : episode.reason, seed);
            continue;
        }
        ++successes;
        total_time += episode.sim_time;
    }
    const Estimate rate = estimate_share(successes, episodes.size());
    JobReport report{.share_done = static_cast<double>(episodes.size()) / static_cast<double>(count),
                     .headline = fmt::format("{} of {} runs succeeded", successes, episodes.size()),
                     .is_perfect = successes == episodes.size(),
                     .rows = {{"Success rate that you can expect",
                               fmt::format("{:.0f}% to {:.0f}%", std::floor(100 * rate.low + 1e-9),
                                           std::ceil(100 * rate.high - 1e-9))}}};
    if (successes > 0)
        report.rows.push_back(
            {"Mean time of a success", fmt::format("{:.1f} s", total_time / static_cast<double>(successes))});
    for (const FailureGroup& group : groups.commonest_first()) {
        JobReport::Failure& failure = report.failures.emplace_back(JobReport::Failure{group.cause});
        for (const std::uint64_t seed : group.seeds) {
            failure.runs.push_back({seed});
        }
    }
    return report;
}

}  // namespace

BackgroundJob::Work seeds_job(RunSpec spec, const ScenarioDraft& edited, std::size_t count) {
    spec.warn = {};
    spec.in_process = false;
    return [spec = std::move(spec), edited, count](const std::stop_token& stop, const BackgroundJob::Publish& publish) {
        std::mutex finishing;
        std::map<std::uint64_t, EpisodeResult> episodes;
        std::atomic<std::uint64_t> next_seed = 1;
        const auto run_some = [&] {
            EpisodeRunner runner(stop);
            for (RunSpec one = spec; (one.seed = next_seed++) <= count;) {
                const auto draw = [&](AssetCache& assets) {
                    ScenarioDraft draft(scenario_source(spec.scenario), spec.overrides, assets, &edited);
                    draft.seed = one.seed;
                    return draft.scenario();
                };
                EpisodeResult result = runner.run(one, draw).result;
                const std::scoped_lock lock(finishing);
                episodes[one.seed] = std::move(result);
                publish(report_on_seeds(episodes, count));
            }
        };
        std::vector<std::future<void>> threads(std::min(usable_cores(), count));
        std::ranges::generate(threads, [&] { return std::async(std::launch::async, run_some); });
        std::ranges::for_each(threads, &std::future<void>::get);
    };
}

}  // namespace simrob::host
