#include "apps/cli/lab_folder.hpp"

#include <ranges>

#include "core/episode/episode.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {
namespace {

/// All that its scenarios read on the practice seeds, with their judges.
std::vector<std::filesystem::path> files_needed_by(const Assignment& assignment) {
    TrackedFiles files;
    Workspace workspace(files);
    Overrides overrides{.controllers = {{"constant"}}};
    if (!assignment.robot.empty()) overrides.robots = {Replacement(assignment.robot.string())};
    std::vector<std::filesystem::path> needed;
    for (const AssignedScenario& scenario : assignment.scenarios) {
        const ScenarioFile file(Value::scalar(scenario.file.string(), {}), overrides, workspace.assets);
        for (const std::uint64_t seed : assignment.practice_seeds | std::views::take(10)) {
            const Episode episode(file.draw(seed));
            if (const Value* keys = episode.pending_script(0)) needed.push_back(keys->find("file")->as_path());
        }
    }
    std::ranges::copy(std::views::keys(files.stamps), std::back_inserter(needed));
    return needed;
}

}  // namespace

Value bundled_assignment(const std::string& name) {
    return Value::scalar((installation_prefix() / "share/simrob/assignments" / name / "assignment.yaml").string(), {});
}

Assignment load_assignment(const Value& name) {
    Workspace workspace;
    return load_assignment(name, installation_prefix() / "share/simrob/assignments", workspace.assets);
}

StarterRequest request_for_lab(const Value& assignment_name, const std::string& folder) {
    const Assignment assignment = load_assignment(assignment_name);
    return {.folder = folder,
            .language = "python",
            .prefix = installation_prefix(),
            .handed_out = assignment.file,
            .first_scenario = assignment.scenarios.front().file,
            .robot = assignment.robot,
            .needed = files_needed_by(assignment)};
}

std::optional<Assignment> lab_of(const std::filesystem::path& file) {
    const std::filesystem::path candidate = absolute(file).parent_path() / "assignment.yaml";
    std::error_code missing;
    if (!is_regular_file(candidate, missing)) return std::nullopt;
    const bool is_itself = equivalent(candidate, file, missing);
    try {
        Assignment assignment = load_assignment(Value::scalar(candidate.string(), {}));
        if (is_itself || find_scenario(assignment, file)) return assignment;
    } catch (const InputError&) {
        if (is_itself) throw;  // a broken neighbour must not keep a scenario from opening
    }
    return std::nullopt;
}

std::optional<std::size_t> find_scenario(const Assignment& assignment, const std::filesystem::path& file) {
    std::error_code missing;
    for (std::size_t i = 0; i < assignment.scenarios.size(); ++i) {
        if (equivalent(assignment.scenarios[i].file, file, missing)) return i;
    }
    return std::nullopt;
}

}  // namespace simrob::host
