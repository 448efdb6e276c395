#include "tools/batch/episode_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/model/units.hpp"

namespace simrob::host {
namespace {

struct RunRequest {
    Overrides overrides;
    Hosting hosting;
    std::uint64_t seed = 1;
};

RunRequest parse_run_arguments(const Words& arguments, const Hosting& hosting) {
    RunRequest request{.hosting = hosting};
    const std::map<std::string, Words*> lists{{"--robot", &request.overrides.robots},
                                              {"--controller", &request.overrides.controllers},
                                              {"--param", &request.overrides.params},
                                              {"--set", &request.overrides.values}};
    for (std::size_t i = 1; i + 1 < arguments.size(); i += 2) {
        const std::string& option = arguments[i];
        const Value value = Value::scalar(arguments[i + 1], Location::in_option(option));
        if (lists.contains(option)) lists.at(option)->push_back(value.text);
        if (option == "--duration") request.overrides.duration = value.text;
        if (option == "--step-budget") request.hosting.step_budget = rule::time.read(value);
        if (option == "--memory-limit") request.hosting.most_memory = read_byte_size(value);
        if (option == "--seed") request.seed = std::stoull(value.text);
    }
    return request;
}

/// The first robot's go by their plain names.
std::vector<NamedValue> metrics_of(const Result& result, const Snapshot& last) {
    std::vector<NamedValue> metrics;
    for (std::size_t robot = 0; robot < result.robots.size(); ++robot) {
        for (const auto& [name, value] : result.robots[robot].metrics) {
            metrics.push_back({robot == 0 ? name : result.robots[robot].name + "." + name, value});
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

}  // namespace

EpisodeSource::EpisodeSource(Hosting hosting)
    : files(hosting.prefix), hosting_(std::move(hosting)), assets_(files, Bundle::under(hosting_.prefix)) {
    hosting_.open_log = open_log_.descriptor();
}

std::unique_ptr<Simulation> EpisodeSource::start(const Words& arguments, std::vector<std::string>& warnings) {
    const RunRequest request = parse_run_arguments(arguments, hosting_);
    constexpr std::size_t most_kept = 64;
    if (scenarios_.size() > most_kept) scenarios_.clear();
    Words key = as_arguments(request.overrides);
    key.push_back(arguments.front());
    const ScenarioFile& file =
        scenarios_.try_emplace(key, Value::scalar(arguments.front(), {}), request.overrides, assets_).first->second;
    Scenario scenario = file.draw(request.seed);
    std::ranges::move(assets_.take_warnings(), std::back_inserter(warnings));
    return std::make_unique<Simulation>(std::move(scenario), files, request.hosting, warnings);
}

EpisodeResult EpisodeSource::run(const Words& arguments) {
    EpisodeResult episode{.seed = parse_run_arguments(arguments, hosting_).seed};
    try {
        std::vector<std::string> warnings;
        const std::unique_ptr<Simulation> simulation = start(arguments, warnings);
        const auto began = std::chrono::steady_clock::now();
        while (!simulation->ended()) {
            simulation->tick();
        }
        episode.wall_time = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        const Result result = simulation->result();
        episode.outcome = name_of(result.outcome);
        const auto decisive = std::ranges::find(result.robots, result.outcome, &RobotResult::outcome);
        if (decisive != result.robots.end()) episode.reason = decisive->reason;
        episode.hash = fmt::format("{:016x}", simulation->episode().hash());
        episode.sim_time = simulation->episode().time();
        episode.metrics = metrics_of(result, simulation->snapshot());
    } catch (const InputError& error) {
        episode.outcome = "bad_input";
        episode.reason = error.what();
    } catch (const ControllerError& error) {
        episode.outcome = name_of(Outcome::controller_error);
        episode.reason = error.what();
    }
    files.note_opened(open_log_.take());
    return episode;
}

}  // namespace simrob::host
