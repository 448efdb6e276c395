#include "tools/grade/trial.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>

#include "core/episode/episode.hpp"
#include "io/recording/recording_writer.hpp"
#include "runtime/control/supervisor.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "runtime/platform/system.hpp"
#include "runtime/simulation/run_report.hpp"
#include "tools/batch/trajectory.hpp"
#include "tools/grade/paths.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

/// It starts in the folder of its controller. The student may have started it in any folder above, so what those hold
/// is linked there too.
void link_from_above(const fs::path& start, const fs::path& top) {
    for (fs::path folder = start; folder != top;) {
        folder = folder.parent_path();
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const fs::path link = start / entry.path().filename();
            if (exists(symlink_status(link))) continue;
            if (this_system.has_symbolic_links) {
                create_symlink(entry.path(), link);
            } else if (!lies_within(start, entry.path())) {
                copy_over(entry.path(), link);
            }
        }
    }
}

/// With the files that the lecturer's parameters name.
Sandbox sandbox_for(const Scenario& scenario, const Exam& exam, const ReadySubmission& entrant) {
    Sandbox sandbox = exam.toolchain.sandbox;
    sandbox.readable.push_back(entrant.build);
    for (const Value& param : scenario.robots.front().controller.inherited_params.children) {
        std::error_code no_file;
        if (!param.text.empty() && is_regular_file(param.as_path(), no_file))
            sandbox.readable.push_back(absolute(param.as_path()).lexically_normal());
    }
    return sandbox;
}

void take_result(const Simulation& simulation, const Sandbox& sandbox, Trial& trial) {
    const Result result = simulation.result();
    const RobotResult& own = result.robots.front();
    trial.outcome = own.outcome == Outcome::success            ? Trial::Outcome::success
                    : own.outcome == Outcome::controller_error ? Trial::Outcome::controller_error
                                                               : Trial::Outcome::failure;
    trial.reason = own.reason;
    for (const auto& [name, value] : own.metrics) {
        if (std::isfinite(value)) trial.metrics[name] = value;
    }
    if (own.is_setup_error) trial.outcome = Trial::Outcome::aborted;
    if (trial.outcome == Trial::Outcome::failure && result.outcome == Outcome::controller_error) {  // another robot's
        trial.outcome = Trial::Outcome::aborted;
        trial.reason = std::ranges::find(result.robots, result.outcome, &RobotResult::outcome)->reason;
    }
    if (own.outcome == Outcome::controller_error && sandbox.kind == Sandbox::Kind::landlock &&
        simulation.declaration(0).needs_own_process) {
        trial.outcome = Trial::Outcome::aborted;
        trial.reason = "`multiprocessing` needs bubblewrap, or --no-sandbox; " + own.reason;
    }
}

/// Only a judge in Python can leave one out.
void check_metrics(const Simulation& simulation, const Assignment& assignment, const Trial& trial) {
    const std::vector<NamedValue> metrics = simulation.result().robots.front().metrics;
    std::vector<std::string> names(metrics.size());
    std::ranges::transform(metrics, names.begin(), &NamedValue::name);
    for (const Criterion& criterion : assignment.rubric) {
        if (criterion.covers(trial.scenario) && !criterion.is_success_rate() &&
            std::ranges::count(names, criterion.measure.text) == 0)
            criterion.measure.fail("the judge passed an episode without this metric: " +
                                   unknown_name("measure", criterion.measure.text, names));
    }
}

void take_pictures(const Simulation& simulation, const Trajectory& trajectory, const Assignment& assignment,
                   Trial& trial) {
    trial.pictures[run_picture_name] =
        trajectory.as_file(fmt::format("{}, seed {}: {} after {:.1f} s", assignment.scenarios[trial.scenario].name,
                                       trial.seed, name_of(trial.outcome), simulation.time()),
                           first_line(trial.reason));
    const std::vector<SensorSpec>& sensors = simulation.episode().describe(0).sensors;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const auto& image = simulation.episode().read(0)[i].image;
        if (image)
            trial.pictures[fmt::format("camera_{}.png", trial.pictures.size())] =
                encode_png(picture_of_reading(sensors[i].image, *image));
    }
}

/// Throws what ends it early.
void simulate(Trial& trial, Scenario scenario, const Exam& exam, Supervisor& supervisor, const fs::path& recording,
              std::vector<std::string>& warnings) {
    const GradingLimits& limits = exam.assignment.limits;
    RunSpec spec = exam.assignment.spec_of(trial.scenario, trial.seed, scenario.robots.front().controller.file);
    spec.warn = [&](const std::string& warning) { warnings.push_back(warning); };
    Simulation simulation(
        spec, exam.workspace,
        {.draw = [&](std::uint64_t /*seed*/) { return std::move(scenario); }, .supervisor = &supervisor});
    std::optional<RecordingWriter> writer;
    if (!recording.empty()) {
        writer.emplace(recording, describe_run(spec, simulation.episode()), exam.sources, exam.workspace.files);
    }
    const Simulation::Observer record = [&](const Snapshot& decided) { writer->add(decided); };
    Trajectory trajectory(simulation);
    for (int tick = 1; !simulation.done(); ++tick) {
        simulation.tick(writer ? record : Simulation::Observer());
        trajectory.follow();
        if (writer && tick % 16 == 0 && file_size(recording) > limits.disk) writer.reset();  // it keeps what it has
    }
    if (writer) writer->finish(simulation.snapshot(), report_on(simulation).summary());
    take_result(simulation, supervisor.sandbox(), trial);
    if (trial.passed()) check_metrics(simulation, exam.assignment, trial);
    take_pictures(simulation, trajectory, exam.assignment, trial);
}

}  // namespace

std::string_view name_of(Trial::Outcome outcome) {
    constexpr std::array names{"skipped", "success", "failure", "controller_error", "overran", "aborted"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::vector<std::string> trial_command(const Trial& trial, const fs::path& controller, const Exam& exam) {
    Words command = as_arguments(exam.assignment.spec_of(trial.scenario, trial.seed, controller));
    command.insert(command.begin(), {(exam.toolchain.prefix / this_system.program).string(), "run"});
    return command;
}

void run_trial(Trial& trial, const Exam& exam, const ReadySubmission& entrant, const fs::path& scratch,
               const fs::path& recording, const std::stop_token& stop) {
    const ScratchFolder folder(scratch);
    const fs::path top = folder.path() / "submission";
    const fs::path controller = top / entrant.controller;
    copy_over(entrant.files, top);
    link_from_above(controller.parent_path(), top);

    const GradingLimits& limits = exam.assignment.limits;
    Scenario scenario = exam.draw(trial.scenario, trial.seed, controller);
    Supervisor supervisor(sandbox_for(scenario, exam, entrant),
                          {limits.episode_time, limits.memory, limits.disk, folder.path()}, controller.parent_path(),
                          stop);
    std::vector<std::string> warnings;
    const auto end_with = [&](Trial::Outcome outcome, const std::string& reason) {
        std::tie(trial.outcome, trial.reason) = std::pair(outcome, reason);
    };
    try {
        simulate(trial, std::move(scenario), exam, supervisor, recording, warnings);
    } catch (const Overrun& overrun) {
        end_with(Trial::Outcome::overran, fmt::format("in this episode it {}", overrun.what()));
    } catch (const ControllerSetupError& error) {
        end_with(Trial::Outcome::aborted, error.what());
    } catch (const ControllerError& error) {
        end_with(Trial::Outcome::controller_error, error.what());
    } catch (const InputError& error) {
        end_with(Trial::Outcome::aborted, error.what());
    }
    for (const std::string& warning : warnings) {
        trial.messages += "warning: " + warning + "\n";
    }
    trial.messages += supervisor.printed();
    for (std::string* text : {&trial.reason, &trial.messages}) {
        erase_folder(*text, top);
    }
    if (trial.passed() && !recording.empty()) fs::remove(recording);
}

}  // namespace simrob::host
