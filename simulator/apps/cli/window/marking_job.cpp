#include <fmt/format.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/window/jobs.hpp"
#include "core/model/parallel.hpp"
#include "runtime/platform/installation.hpp"
#include "tools/batch/failure_groups.hpp"
#include "tools/grade/marking.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

std::vector<JobReport::Failure> failures_in(const Assignment& assignment, const Mark& mark,
                                            const std::filesystem::path& controller,
                                            std::optional<std::size_t> scenario_at_hand) {
    std::vector<JobReport::Failure> failures;
    for (std::size_t scenario = 0; scenario < assignment.scenarios.size(); ++scenario) {
        FailureGroups groups;
        for (const Trial& trial : mark.trials) {
            if (trial.scenario == scenario && !trial.passed() && trial.outcome != Trial::Outcome::skipped)
                groups.add(trial.reason, trial.seed);
        }
        for (const FailureGroup& group : groups.commonest_first()) {
            JobReport::Failure& failure =
                failures.emplace_back(JobReport::Failure{assignment.scenarios[scenario].name + ": " + group.cause});
            for (const std::uint64_t seed : group.seeds) {
                failure.runs.push_back({seed});
                if (scenario != scenario_at_hand)
                    failure.runs.back().elsewhere = assignment.spec_of(scenario, seed, controller);
            }
        }
    }
    return failures;
}

/// What was measured in the runs that passed, and what would earn all points.
std::string shortfall(const Criterion& criterion, const std::vector<Trial>& trials) {
    const std::string& name = criterion.measure.text;
    double sum = 0;
    double count = 0;
    for (const Trial& trial : trials) {
        if (!trial.passed() || !criterion.covers(trial.scenario) || !trial.metrics.contains(name)) continue;
        sum += criterion.target ? std::abs(trial.metrics.at(name) - *criterion.target) : trial.metrics.at(name);
        ++count;
    }
    if (count == 0) return {};
    const auto with_unit = [&](double value) {
        if (name == "time") return fmt::format("{:.3g} s", value);
        if (name == "heading_error" || name == "yaw_error") return fmt::format("{:.3g} rad", value);
        const bool is_length = name.ends_with("distance") || name == "error" || name == "position_error";
        return fmt::format("{:.3g}{}", value, is_length ? " m" : "");
    };
    return fmt::format(" (you: {}; full points: {})", with_unit(sum / count), with_unit(criterion.full));
}

JobReport report_on_mark(const ClassMarks& marks) {
    const Assignment& assignment = marks.assignment;
    const Mark& mark = marks.marks.front();
    if (mark.status != Mark::Status::ran) return {.headline = "It could not be marked", .detail = mark.problem};
    JobReport report{.headline = fmt::format("{:g} of {:g} points", mark.total(), assignment.points()),
                     .is_perfect = mark.total() >= assignment.points()};
    for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
        const Criterion& criterion = assignment.rubric[i];
        const bool is_full = mark.points[i] >= criterion.points;
        report.rows.emplace_back(criterion.name + (is_full ? "" : shortfall(criterion, mark.trials)),
                                 fmt::format("{:g} of {:g} points", mark.points[i], criterion.points));
    }
    report.detail = fmt::format(
        "{} of {} practice runs passed. Your lecturer marks on other seeds.\nThe full feedback is in {}", mark.passes(),
        mark.trials.size(), absolute(feedback_file(marks.folder, mark.submission)).make_preferred().string());
    return report;
}

}  // namespace

BackgroundJob::Work marking_job(const std::string& assignment, const std::filesystem::path& controller,
                                const std::filesystem::path& scenario_at_hand, const std::filesystem::path& out) {
    return [=](const std::stop_token& stop, const BackgroundJob::Publish& publish) {
        TrackedFiles inputs;
        Workspace workspace(inputs);
        ClassGrading grading({.assignment = Value::scalar(assignment, {}),
                              .submissions = {controller},
                              .out = out,
                              .is_practice = true,
                              .must_confine = false,
                              .jobs = usable_cores(),
                              .prefix = installation_prefix()},
                             workspace.assets, inputs.sources);
        const Messages unheard{[](const std::string&) {}, [](const std::vector<std::string>&) {}};
        const std::optional<ClassMarks> marks = grading.run(unheard, [&] { return stop.stop_requested(); });
        if (!marks) return;
        JobReport report = report_on_mark(*marks);
        report.failures = failures_in(marks->assignment, marks->marks.front(), controller,
                                      find_scenario(marks->assignment, scenario_at_hand));
        publish(std::move(report));
    };
}

}  // namespace simrob::host
