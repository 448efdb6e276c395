// simrob coverage: what a robot's range sensors see and miss, as numbers and as a drawing.
#include <fmt/format.h>

#include "apps/cli/output_file.hpp"
#include "apps/cli/run_options.hpp"
#include "runtime/platform/whole_file.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/coverage/drawing/page.hpp"
#include "tools/coverage/report.hpp"

namespace simrob::host {
namespace {

struct CoverageOptions {
    ScenarioOptions robot;
    std::string other;
    std::vector<std::string> changes;
    std::string target = "pole";
    std::string width;
    std::string height;
    std::string within;
    std::string cell;
    bool no_floor = false;
    std::string out;
};

std::optional<double> read_length_option(const std::string& option, const std::string& typed, double most) {
    if (typed.empty()) return std::nullopt;
    return read_option(option, typed, rule::length.between(1e-4, most));
}

coverage::Request coverage_request(const CoverageOptions& options) {
    const RunSpec robot = options.robot.parsed();
    const std::vector<Setting> changes = parse_settings("--change", options.changes);
    const coverage::LayoutChoice first{robot.scenario, robot.overrides.values};
    coverage::Request request{{first}, robot.seed};
    if (!options.other.empty()) {
        request.layouts.push_back({options.other, {}, changes});
    } else if (!options.changes.empty()) {
        request.layouts.push_back({first.model, first.values, changes});
    }
    request.target = coverage::standard_target(option_value("--target", options.target));
    request.target.width = read_length_option("--width", options.width, 100).value_or(request.target.width);
    request.target.height = read_length_option("--height", options.height, 100).value_or(request.target.height);
    request.within = read_length_option("--within", options.within, 1e4);
    request.cell = read_length_option("--cell", options.cell, 1e4);
    request.has_floor = !options.no_floor;
    return request;
}

void check_drawing_output(const std::string& out, const Console& console) {
    const Location location = Location::in_option("--out " + out);
    if (out == "-") {
        if (console.json) throw InputError(location, "--json needs standard output; name a file for the drawing");
        return;
    }
    check_output("--out", out, ".svg");
    if (!out.empty() && !lower_case(out).ends_with(".svg")) {
        throw InputError(location, "the drawing is SVG; end the name with .svg");
    }
}

ExitStatus show_coverage(const CoverageOptions& options, const Console& console) {
    check_drawing_output(options.out, console);
    Workspace workspace;
    const std::vector<coverage::Layout> layouts =
        measure_layouts(coverage_request(options), workspace.assets, messages_to(console));
    if (options.out == "-") {
        console.print(coverage::as_svg(layouts));
        return ExitStatus::ok;
    }
    if (!options.out.empty()) {
        write_whole_file(options.out, coverage::as_svg(layouts));
    }
    console.print(console.json ? coverage::as_json(layouts) : coverage::as_report(layouts));
    if (!console.json) {
        console.note(options.out.empty() ? "Add --out FILE.svg for a drawing."
                                         : fmt::format("Wrote '{}'.", options.out));
    }
    return ExitStatus::ok;
}

}  // namespace

Subcommand coverage_subcommand() {
    const auto options = std::make_shared<CoverageOptions>();
    return {
        "coverage",
        "Show what a robot's range sensors see and miss, or compare two layouts",
        {"simrob coverage minibaja --target kerb --out kerb.svg",
         "simrob coverage minibaja --change sensors.rear.yaw=150deg --out turned.svg",
         "simrob coverage uno_rover kit_car --within 1m --json"},
        {{"ROBOT", &options->robot.name, "", "A bundled robot, or the path of a YAML or URDF file", true},
         {"OTHER", &options->other, "", "A second robot, to compare with the first"},
         {"--target", &options->target, "kerb|pole|wall|person", "The object that the sensors look for (default pole)"},
         {"--width", &options->width, "LENGTH", "The target's width (the default depends on --target)"},
         {"--height", &options->height, "LENGTH", "The target's height (the default depends on --target)"},
         {"--within", &options->within, "LENGTH",
          "How far from the robot to check (default: the range of its sensors)"},
         {"--cell", &options->cell, "LENGTH", "Distance between the points that are checked; larger is faster"},
         {"--no-floor", &options->no_floor, "", "Ignore the floor, which wide or tilted sonars can detect"},
         {"--set", &options->robot.overrides.values, "PATH=VALUE",
          "Change a value of ROBOT, as in sensors.rear.pitch=15deg"},
         {"--change", &options->changes, "PATH=VALUE",
          "Change a value of the second robot. Without OTHER, that is a copy of ROBOT"},
         {"--seed", &options->robot.seed, "N", "The seed for the robots' random values (default 1)"},
         {"-o,--out", &options->out, "FILE.svg",
          "Write a drawing, from above and from the side. Give - for standard output"}},
        [options](const Console& console) { return show_coverage(*options, console); }};
}

}  // namespace simrob::host
