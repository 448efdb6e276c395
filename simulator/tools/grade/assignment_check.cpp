#include "tools/grade/assignment_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/plugin_file.hpp"
#include "io/results/json.hpp"
#include "tools/grade/paths.hpp"
#include "tools/grade/source_files.hpp"

namespace simrob::host {
namespace {

constexpr double most_for_starter = 0.2;  // of the points

const char* name_of(Probe::Role role) {
    return std::array{"reference", "partial", "starter", "idle"}.at(static_cast<std::size_t>(role));
}

/// Those whose names start with that of the role. Returns how many.
std::size_t add_probes(const std::filesystem::path& folder, Probe::Role role, std::vector<Probe>& probes) {
    std::set<std::filesystem::path> found;
    std::error_code missing;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (lower_case(entry.path().filename().string()).starts_with(name_of(role)) &&
            (entry.is_directory() || is_source_file(entry)))
            found.insert(entry.path());
    }
    std::ranges::transform(found, std::back_inserter(probes), [&](const std::filesystem::path& path) {
        return Probe{role, path};
    });
    return found.size();
}

std::string complaint_about(const Mark& mark, Probe::Role role, double out_of) {
    if (mark.status != Mark::Status::ran) return "it could not be marked: " + mark.note();
    const auto crash = std::ranges::find(mark.trials, Trial::Outcome::controller_error, &Trial::outcome);
    if (crash != mark.trials.end()) return "it has an error: " + crash->reason;
    const double points = mark.total();
    const bool is_full = points > out_of - 0.005;
    if (role == Probe::Role::reference && !is_full)
        return "it should earn all the points. " +
               (mark.first_failure() != nullptr
                    ? fmt::format("On seed {} {}", mark.first_failure()->seed, mark.note())
                    : "It passed every episode, so compare its metrics with `full` in the rubric");
    if (role == Probe::Role::partial && (is_full || points == 0)) return "it should earn some points, but not all";
    if (role == Probe::Role::starter && points > most_for_starter * out_of)
        return "it should earn at most a fifth of the points";
    return role == Probe::Role::idle && points > 0 ? "doing nothing should earn no points" : "";
}

}  // namespace

std::vector<Probe> find_probes(const Assignment& assignment, std::filesystem::path solutions,
                               const std::filesystem::path& reference, const std::filesystem::path& prefix) {
    const std::filesystem::path folder = assignment.file.parent_path();
    if (solutions.empty()) {
        const std::filesystem::path apart = folder.parent_path() / "solutions" / folder.filename();
        solutions = !exists(folder / "solutions") && exists(apart) ? apart : folder / "solutions";
    }
    std::vector<Probe> probes;
    if (!reference.empty()) {
        probes.push_back({Probe::Role::reference, reference});
    } else if (add_probes(solutions, Probe::Role::reference, probes) == 0) {
        throw InputError(Location::in_file(solutions),
                         "there is no solution here whose name starts with `reference`; add one, or give --solutions "
                         "DIR or --reference FILE");
    }
    add_probes(solutions, Probe::Role::partial, probes);
    if (add_probes(folder, Probe::Role::starter, probes) == 0)
        throw InputError(Location::in_file(folder),
                         "students need something to start from; add a file such as starter.py");
    probes.push_back({Probe::Role::idle, as_plugin(prefix / "lib/simrob/plugins/constant")});
    return probes;
}

void hand_in(const std::vector<Probe>& probes, const std::filesystem::path& scratch, GradingRequest& request) {
    const auto is_script = [](const Probe& probe) {
        return is_regular_file(probe.path) && has_extension(probe.path, {".py"});
    };
    for (const Probe& probe : probes) {
        const std::string name = probe.path.stem().string() + "_py";
        request.submissions.push_back(is_script(probe) ? scratch / name : probe.path);
        if (!is_script(probe)) continue;
        request.choices.push_back({name, probe.path.filename().string()});
        create_directories(scratch / name);
        for (const Probe& other : probes) {
            if (is_script(other) && (&other == &probe || probe.role != Probe::Role::starter))
                copy_over(other.path, scratch / name / other.path.filename());
        }
    }
}

AssignmentCheck judge_probes(const std::vector<Probe>& probes, const ClassMarks& marks) {
    AssignmentCheck check{marks.assignment.title, marks.assignment.points(), marks.seeds};
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Mark& mark = marks.marks.at(i);
        check.results.push_back({probes[i], mark.total(), complaint_about(mark, probes[i].role, check.out_of)});
    }
    return check;
}

bool AssignmentCheck::has_passed() const {
    return std::ranges::all_of(results, &std::string::empty, &ProbeResult::complaint);
}

std::string AssignmentCheck::as_text() const {
    std::string text = fmt::format("{}, on {} seed{}\n", title, seeds.size(), seeds.size() == 1 ? "" : "s");
    for (const auto& [probe, points, complaint] : results) {
        text +=
            fmt::format("  {:<5} {:>6g} of {:g}  {}{}\n", complaint.empty() ? "ok" : "WRONG", points, out_of,
                        probe.role == Probe::Role::idle ? "a robot that does nothing" : probe.path.filename().string(),
                        complaint.empty() ? "" : ": " + complaint);
    }
    return text + (has_passed()
                       ? "The assignment gives the expected marks.\n"
                       : "The assignment needs fixing. To keep the feedback for each controller, add --out DIR.\n");
}

std::string AssignmentCheck::as_json() const {
    Json json{{"assignment", title}, {"passed", has_passed()}, {"seeds", seeds}, {"out_of", out_of}};
    for (const auto& [probe, points, complaint] : results) {
        json["marks"].push_back({{"role", name_of(probe.role)},
                                 {"submission", probe.path.string()},
                                 {"points", points},
                                 {"complaint", complaint}});
    }
    return to_text(json);
}

}  // namespace simrob::host
