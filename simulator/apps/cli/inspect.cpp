// simrob inspect: checks a file as a run would, and describes it.
#include "apps/cli/batch_report.hpp"
#include "apps/cli/run_options.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/inspect/description.hpp"

namespace simrob::host {
namespace {

ExitStatus inspect_file(const ScenarioOptions& options, const Console& console) {
    if (is_result_store(options.name)) {
        const ResultStore store(options.name);
        present_summary(BatchSummary(store), store, "", console);
        return ExitStatus::ok;
    }
    Workspace workspace;
    std::vector<std::string> warnings;
    const Json description = describe_file(options.parsed(), workspace, warnings);
    console.warn(workspace.assets.take_warnings());
    console.warn(warnings);
    console.print(console.json ? to_text(description) : as_outline(description));
    return ExitStatus::ok;
}

}  // namespace

Subcommand inspect_subcommand() {
    const auto options = std::make_shared<ScenarioOptions>();
    Subcommand command{
        "inspect",
        "Check and describe a mesh, map, robot, URDF, SDF, preset, scenario, study, controller or recording",
        {"simrob inspect minibaja", "simrob inspect office.yaml --json"},
        {{"FILE", &options->name, "", "A bundled name, as `simrob list` shows, or the path of a file", true}},
        [options](const Console& console) { return inspect_file(*options, console); }};
    options->add_to(command.options);
    return command;
}

}  // namespace simrob::host
