// simrob new: a starter controller and its scenario, a new assignment, or a student's copy of one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "apps/cli/run_options.hpp"
#include "core/episode/episode.hpp"
#include "io/results/json.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/grade/assignment.hpp"
#include "tools/run/tracked_files.hpp"
#include "tools/starter/starter.hpp"

namespace simrob::host {
namespace {

struct NewOptions {
    std::string folder;
    std::string language;
    std::string from;
    bool is_assignment = false;
};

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

StarterRequest starter_request(const NewOptions& options) {
    if (std::ranges::count(std::array{!options.language.empty(), !options.from.empty(), options.is_assignment}, true) >
        1)
        throw InputError({}, "give only one of --lang, --from and --assignment");
    const bool is_project = options.from.empty() && !options.is_assignment;
    StarterRequest request{options.folder,
                           !options.language.empty() ? options.language
                           : is_project              ? "cpp"
                                                     : "python",
                           installation_prefix(), options.is_assignment};
    if (options.from.empty()) return request;
    Workspace workspace;
    const Assignment assignment = load_assignment(option_value("--from", options.from),
                                                  request.prefix / "share/simrob/assignments", workspace.assets);
    request.handed_out = assignment.file;
    request.first_scenario = assignment.scenarios.front().file;
    request.robot = assignment.robot;
    request.needed = files_needed_by(assignment);
    return request;
}

ExitStatus start_project(const StarterRequest& request, const Console& console) {
    const auto [files, next] = write_starter(request);
    const Json json{{"folder", request.folder}, {"language", request.language}, {"files", files}, {"next", next}};
    console.print(console.json
                      ? to_text(json)
                      : fmt::format("Wrote:\n  {}\nNext:\n  {}\n", fmt::join(files, "\n  "), fmt::join(next, "\n  ")));
    return ExitStatus::ok;
}

}  // namespace

Subcommand new_subcommand() {
    const auto options = std::make_shared<NewOptions>();
    return {"new",
            "Create the starting files for a controller, for your work on an assignment, or for a new assignment",
            {"simrob new mine --lang python", "simrob new lab1 --from maze", "simrob new my_lab --assignment"},
            {{"DIR", &options->folder, "", "The folder to write to. No file in it is overwritten", true},
             {"--lang", &options->language, "c|cpp|python", "The controller's language (default cpp)"},
             {"--from", &options->from, "ASSIGNMENT",
              "Copy an assignment's hand-out, scenarios and starter, without its solutions"},
             {"--assignment", &options->is_assignment, "",
              "Create a new assignment, with a hand-out, a judge, a starter and solutions"}},
            [options](const Console& console) { return start_project(starter_request(*options), console); }};
}

}  // namespace simrob::host
