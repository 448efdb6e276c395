#include "study/grading/trial.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <cstring>
#include <nlohmann/json.hpp>

#include "study/scratch_folder.hpp"
#include "study/supervision.hpp"

namespace simrob {
namespace {

/// Believes the JSON only if the run ended by itself, with the exit status that goes with its outcome.
bool take_result(const Supervised& run, Trial& trial) {
    const auto result = nlohmann::json::parse(run.output, nullptr, false);
    if (!result.is_object() || !result.contains("robots")) return false;
    const std::string whole = result.at("outcome");
    if (!run.exited_with(whole == "success" ? 0 : whole == "failure" ? 1 : 3)) return false;

    const nlohmann::json& robot = result.at("robots").at(0);
    trial.outcome = robot.at("outcome") == "success"            ? Trial::Outcome::success
                    : robot.at("outcome") == "controller_error" ? Trial::Outcome::controller_error
                                                                : Trial::Outcome::failure;
    trial.reason = robot.at("reason");
    for (const auto& [name, value] : robot.at("metrics").items()) {
        if (value.is_number()) trial.metrics[name] = value;
    }
    return true;
}

std::pair<Trial::Outcome, std::string> explain_no_result(const Supervised& run, const GradingLimits& limits) {
    if (run.excess == Supervised::Excess::time) {
        return {Trial::Outcome::overran,
                fmt::format("the episode took over {:g} s of real time; do less in each step", limits.episode_time)};
    }
    if (run.excess == Supervised::Excess::disk) {
        return {Trial::Outcome::overran, fmt::format("it wrote over {} MB; write less", limits.disk / 1'000'000)};
    }
    const std::size_t last_error = ("\n" + run.messages).rfind("\nerror: ");
    const std::string error = last_error == std::string::npos
                                  ? "no message"
                                  : boost::trim_copy(run.messages.substr(last_error + std::strlen("error: ")));
    if (run.exited_with(3)) return {Trial::Outcome::controller_error, error};
    if (run.end.signal != 0) {
        return {Trial::Outcome::aborted, fmt::format("the simulator was killed by signal {}", run.end.signal)};
    }
    return {Trial::Outcome::aborted, fmt::format("the simulator ended with status {}: {}", run.end.exit_status, error)};
}

}  // namespace

std::string_view name_of(Trial::Outcome outcome) {
    constexpr std::array names{"skipped", "success", "failure", "controller_error", "overran", "aborted"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::vector<std::string> trial_command(const Trial& trial, const std::filesystem::path& controller,
                                       const Assignment& assignment, const Toolkit& toolkit) {
    std::vector<std::string> command{toolkit.prefix / "bin/simrob", "run", assignment.scenarios[trial.scenario].file};
    if (!assignment.robot.empty()) command.insert(command.end(), {"--robot", assignment.robot});
    command.insert(command.end(), {"--step-budget", fmt::format("{}", assignment.limits.step_time), "--memory-limit",
                                   fmt::format("{}MB", assignment.limits.memory / 1'000'000), "--seed",
                                   std::to_string(trial.seed), "--controller", controller});
    return command;
}

void run_trial(Trial& trial, std::vector<std::string> command, const GradingLimits& limits,
               const std::filesystem::path& scratch, const std::filesystem::path& recording,
               const std::stop_token& stop) {
    const ScratchFolder folder(scratch);
    const std::filesystem::path draft = folder.path() / "episode.db";
    command.insert(command.end(), {"--headless", "--json"});
    if (!recording.empty()) command.insert(command.end(), {"--record", draft});
    const Supervised run = supervise(
        {.arguments = std::move(command),
         .folder = folder.path(),
         // NumPy would otherwise start a thread, with its memory, for each core.
         .environment = {{"OMP_NUM_THREADS", "1"}, {"OPENBLAS_NUM_THREADS", "1"}, {"PYTHONDONTWRITEBYTECODE", "1"}}},
        {limits.episode_time, limits.disk, folder.path()}, stop);

    trial.messages = run.messages;
    if (!take_result(run, trial)) std::tie(trial.outcome, trial.reason) = explain_no_result(run, limits);
    std::error_code never_started;
    if (!recording.empty() && !trial.passed()) rename(draft, recording, never_started);
}

}  // namespace simrob
