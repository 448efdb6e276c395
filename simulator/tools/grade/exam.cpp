#include "tools/grade/exam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <simrob/simulation.hpp>

#include "core/episode/episode.hpp"
#include "core/model/hash.hpp"

namespace simrob::host {
namespace {

/// What a criterion can measure in an episode of this scenario. Empty if a judge may give any metric.
std::vector<std::string> measures_of(Scenario scenario, const std::filesystem::path& file) {
    if (scenario.robots.empty() || scenario.robots.front().task.is_null()) {
        throw InputError(Location::in_file(file),
                         "the first robot has no task, so there is nothing to mark; add `task`");
    }
    scenario.duration = 0;  // the task then gives its verdict, and with it its metrics, at once
    const Episode episode(std::move(scenario));
    if (episode.pending_script(0) != nullptr) return {};
    std::vector<std::string> names{"success_rate"};
    for (const NamedValue& metric : episode.judgement(0).value_or(Judgement{}).metrics) {
        names.push_back(metric.name);
    }
    return names;
}

}  // namespace

Exam::Exam(Assignment set, const Toolchain& tools, AssetCache& assets) : assignment(std::move(set)), toolchain(tools) {
    Overrides overrides{.controllers = {{"constant"}}};  // in place of a submission
    if (!assignment.robot.empty()) overrides.robots = {Replacement(assignment.robot.string())};
    for (const AssignedScenario& scenario : assignment.scenarios) {
        files_.emplace_back(Value::scalar(scenario.file.string(), {}), overrides, assets);
    }
}

Scenario Exam::draw(std::size_t scenario, std::uint64_t seed, const std::filesystem::path& controller) const {
    const std::lock_guard lock(drawing_);
    Scenario drawn = files_[scenario].draw(seed);
    drawn.threads = 1;
    ControllerChoice& choice = drawn.robots.front().controller;
    choice.file = controller;
    for (const Value& param : std::exchange(choice.params, {}).children) {
        choice.inherited_params.kind = Value::Kind::map;
        choice.inherited_params.put(param);
    }
    return drawn;
}

void Exam::check_episodes(const Seeds& on) const {
    for (std::size_t index = 0; index < files_.size(); ++index) {
        for (const std::uint64_t seed : on) {
            const std::vector<std::string> known =
                measures_of(files_[index].draw(seed), assignment.scenarios[index].file);
            for (const Criterion& criterion : assignment.rubric) {
                if (known.empty() || !criterion.covers(index) || std::ranges::count(known, criterion.measure.text) > 0)
                    continue;
                criterion.measure.fail(unknown_name("measure", criterion.measure.text, known));
            }
        }
    }
}

void Exam::check_judges() {
    for (const ScenarioFile& file : files_) {
        const auto draw_briefly = [&](std::uint64_t seed) {
            Scenario scenario = file.draw(seed);
            scenario.duration = std::min(scenario.duration, 3 / scenario.control_rate);
            return scenario;
        };
        const Episode episode(draw_briefly(assignment.practice_seeds.front()));
        const Value* keys = episode.pending_script(0);
        if (keys == nullptr) continue;
        const Value& name = *keys->find("file");
        judges[name.as_path().string()] = workspace.files.read(name.as_path(), name.location);
        Simulation({.seed = assignment.practice_seeds.front(), .manual = {std::string(RunSpec::all_robots)}}, workspace,
                   {.draw = draw_briefly})
            .run();
    }
}

std::string Exam::fingerprint() const {
    const auto& [build_time, step_time, episode_time, build_memory, memory, submission_size, disk] = assignment.limits;
    std::set<std::string> facts{fmt::format("{} {} {} {} {} {} {}", build_time, step_time, episode_time, build_memory,
                                            memory, submission_size, disk)};
    for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
        const Criterion& one = assignment.rubric[i];
        facts.insert(fmt::format("{} {} {} {} {} {} {} {}", i, one.name, one.points, one.measure.text,
                                 one.scenario.value_or(SIZE_MAX), one.target.value_or(infinity), one.full, one.zero));
    }
    for (std::size_t i = 0; i < assignment.scenarios.size(); ++i) {
        facts.insert(fmt::format("{} {}", i, assignment.scenarios[i].name));
    }
    for (const auto& [path, text] : sources) {
        if (std::filesystem::absolute(path) != assignment.file) facts.insert(text);
    }
    for (const auto& [path, text] : judges) {
        facts.insert(text);
    }
    facts.insert(assignment.forbidden_parts.begin(), assignment.forbidden_parts.end());
    Hash hash;
    for (const std::string& fact : facts) {
        hash.add_bytes(fact);
    }
    return fmt::format("{:016x}", hash.value());
}

}  // namespace simrob::host
