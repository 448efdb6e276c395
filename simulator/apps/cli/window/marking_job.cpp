#include <fmt/format.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/window/jobs.hpp"
#include "core/model/parallel.hpp"
#include "runtime/platform/installation.hpp"
#include "tools/batch/failure_groups.hpp"
#include "tools/grade/marking.hpp"
#include "tools/grade/metric_text.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

/// For each criterion, the runs of one scenario that passed but lost points.
void add_losses(const Assignment& assignment, const Mark& mark, std::size_t scenario,
                const std::function<JobReport::Run(std::size_t scenario, std::uint64_t seed)>& run_of,
                std::vector<JobReport::Failure>& failures) {
    for (const Criterion& criterion : assignment.rubric) {
        JobReport::Failure loss{
            .cause = fmt::format("'{}', in the world '{}'", criterion.name, assignment.scenarios[scenario].name),
            .has_passed = true};
        for (const Shortfall& miss : shortfalls(criterion, mark)) {
            if (miss.trial->scenario == scenario) loss.runs.push_back(run_of(scenario, miss.trial->seed));
        }
        if (!loss.runs.empty()) failures.push_back(std::move(loss));
    }
}

std::vector<JobReport::Failure> failures_in(const Assignment& assignment, const Mark& mark,
                                            const std::filesystem::path& controller,
                                            std::optional<std::size_t> scenario_at_hand) {
    const auto run_of = [&](std::size_t scenario, std::uint64_t seed) {
        JobReport::Run run{seed};
        if (scenario != scenario_at_hand) run.elsewhere = assignment.spec_of(scenario, seed, controller);
        return run;
    };
    std::vector<JobReport::Failure> failures;
    for (std::size_t scenario = 0; scenario < assignment.scenarios.size(); ++scenario) {
        FailureGroups groups;
        for (const Trial& trial : mark.trials) {
            if (trial.scenario == scenario && !trial.passed() && trial.outcome != Trial::Outcome::skipped)
                groups.add(trial.reason, trial.seed);
        }
        for (const FailureGroup& group : groups.commonest_first()) {
            JobReport::Failure& failure = failures.emplace_back(JobReport::Failure{
                fmt::format("in the world '{}', {}", assignment.scenarios[scenario].name, group.cause)});
            for (const std::uint64_t seed : group.seeds) {
                failure.runs.push_back(run_of(scenario, seed));
            }
        }
        add_losses(assignment, mark, scenario, run_of, failures);
    }
    std::ranges::stable_partition(failures, std::logical_not(), &JobReport::Failure::has_passed);
    return failures;
}

JobReport report_on_mark(const Exam& exam, const ClassMarks& marks) {
    const Assignment& assignment = marks.assignment;
    const Mark& mark = marks.marks.front();
    if (mark.status != Mark::Status::ran) return {.headline = "It could not be marked", .detail = mark.problem};
    JobReport report{.headline = fmt::format("{:g} of {:g} points", mark.total(), assignment.points()),
                     .is_perfect = mark.total() >= assignment.points()};
    for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
        const Criterion& criterion = assignment.rubric[i];
        report.rows.push_back({criterion.name, fmt::format("{:g} of {:g} points", mark.points[i], criterion.points),
                               shortfall_text(exam, mark, i)});
    }
    report.detail = fmt::format("{} of {} practice runs passed. Your real mark comes from other seeds.", mark.passes(),
                                mark.trials.size());
    const std::filesystem::path file = absolute(feedback_file(marks.folder, mark.submission)).make_preferred();
    report.feedback = fmt::format("This is the file {}\n\n{}", file.string(), DiskFiles().read(file, {}));
    return report;
}

}  // namespace

BackgroundJob::Work marking_job(PracticeRequest request) {
    return [request = std::move(request)](const std::stop_token& stop, const BackgroundJob::Publish& publish) {
        TrackedFiles inputs;
        Workspace workspace(inputs);
        const auto note_progress = [&](std::size_t done, std::size_t count) {
            publish({.share_done = static_cast<double>(done) / static_cast<double>(count),
                     .detail = fmt::format("{} of {} practice runs are done.", done, count)});
        };
        ClassGrading grading({.assignment = Value::scalar(request.assignment.string(), {}),
                              .submissions = {request.controller},
                              .out = request.out,
                              .is_practice = true,
                              .must_confine = false,
                              .jobs = usable_cores(),
                              .prefix = installation_prefix(),
                              .note_progress = note_progress},
                             workspace.assets, inputs.sources);
        const Messages unheard{[](const std::string&) {}, [](const std::vector<std::string>&) {}};
        const std::optional<ClassMarks> marks = grading.run(unheard, [&] { return stop.stop_requested(); });
        if (!marks) return;
        JobReport report = report_on_mark(grading.exam(), *marks);
        report.failures = failures_in(marks->assignment, marks->marks.front(), request.controller,
                                      find_scenario(marks->assignment, request.scenario_at_hand));
        if (request.ignores_params)
            report.detail += "\nYour real mark uses the default values in your code, not those in the Controller tab.";
        publish(std::move(report));
    };
}

}  // namespace simrob::host
