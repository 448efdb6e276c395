// simrob schema: the JSON Schema of scenario or robot files, for an editor.
#include "tools/schema/schema.hpp"

#include "apps/cli/subcommand.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host {
namespace {

struct SchemaOptions {
    std::string format;
    std::vector<std::string> kinds;
};

ExitStatus print_schema(const SchemaOptions& options, const Console& console) {
    if (options.format != "scenario" && options.format != "robot")
        throw InputError({}, unknown_name("kind of file", options.format, {"scenario", "robot"}));
    SchemaRequest request{.is_for_robots = options.format == "robot", .prefix = installation_prefix()};
    for (const std::string& library : options.kinds) {
        request.kind_libraries.push_back(option_value("--kinds", library));
    }
    Workspace workspace;
    console.print(make_schema(request, workspace.assets));
    return ExitStatus::ok;
}

}  // namespace

Subcommand schema_subcommand() {
    const auto options = std::make_shared<SchemaOptions>();
    return {"schema",
            "Print the JSON Schema that lets an editor complete and check scenario or robot files",
            {"simrob schema scenario > scenario.schema.json", "simrob schema robot --kinds build/mine.so"},
            {{"FORMAT", &options->format, "scenario|robot", "The kind of file that the schema is for", true},
             {"--kinds", &options->kinds, "LIBRARY",
              "Include the sensors, drives and tasks in a library of your own. You can give it several times"}},
            [options](const Console& console) { return print_schema(*options, console); }};
}

}  // namespace simrob::host
