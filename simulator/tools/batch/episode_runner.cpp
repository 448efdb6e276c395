#include "tools/batch/episode_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <simrob/simulation.hpp>

#include "core/model/scenario.hpp"
#include "core/model/snapshot.hpp"
#include "runtime/control/supervisor.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

/// The first robot's go by their plain names.
std::vector<NamedValue> metrics_of(const Result& result, const Snapshot& last) {
    std::vector<NamedValue> metrics;
    for (std::size_t robot = 0; robot < result.robots.size(); ++robot) {
        for (const auto& [name, value] : result.robots[robot].metrics) {
            metrics.push_back({robot == 0 ? name : result.robots[robot].name + "." + name,
                               std::isfinite(value) ? value : std::nan("")});
        }
    }
    if (last.robots.empty()) return metrics;
    const RobotSnapshot& first = last.robots.front();
    for (const NamedValue& usual :
         {NamedValue{"contacts", 1.0 * first.contacts}, NamedValue{"distance", first.distance}}) {
        if (std::ranges::count(metrics, usual.name, &NamedValue::name) == 0) metrics.push_back(usual);
    }
    return metrics;
}

EpisodeResult result_of_run(const Simulation& simulation) {
    const Result result = simulation.result();
    const auto decisive = std::ranges::find(result.robots, result.outcome, &RobotResult::outcome);
    return {.outcome = std::string(name_of(result.outcome)),
            .reason = decisive != result.robots.end() ? decisive->reason : "",
            .hash = fmt::format("{:016x}", simulation.hash()),
            .sim_time = simulation.time(),
            .wall_time = simulation.wall_time(),
            .metrics = metrics_of(result, simulation.snapshot())};
}

}  // namespace

EpisodeRunner::Finished EpisodeRunner::run(RunSpec spec, const std::function<Scenario(AssetCache&)>& draw) {
    spec.while_waiting = [this] {
        if (stop_.stop_requested()) throw Stopped();
    };
    EpisodeResult episode;
    try {
        spec.while_waiting();
        RunHooks hooks{.output = null_device, .open_log = open_log_.descriptor()};
        if (draw) hooks.draw = [&](std::uint64_t /*seed*/) { return draw(workspace_.assets); };
        Simulation simulation(spec, workspace_, hooks);
        for (; !simulation.done(); spec.while_waiting()) {
            simulation.tick();
        }
        episode = result_of_run(simulation);
    } catch (const InputError& error) {
        episode = {.outcome = "bad_input", .reason = error.what()};
    } catch (const ControllerError& error) {
        episode = {.outcome = std::string(name_of(Outcome::controller_error)), .reason = error.what()};
    }
    constexpr std::size_t longest_reason = 4000;  // bytes
    episode.reason = printable(episode.reason.substr(0, longest_reason));
    episode.seed = spec.seed;
    files_.note_opened(open_log_.take());
    return {std::move(episode), files_.take_digests()};
}

}  // namespace simrob::host
