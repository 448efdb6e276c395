// simrob coverage: what a robot's range sensors see and miss, as numbers and as a drawing.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/output_file.hpp"
#include "apps/cli/workspace.hpp"
#include "core/model/units.hpp"
#include "io/results/json.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/yaml.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/coverage/drawing/page.hpp"
#include "tools/coverage/figures.hpp"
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

/// A robot as the command line names it.
struct LayoutChoice {
    std::string model;
    std::vector<std::string> values;   ///< from --set
    std::vector<std::string> changes;  ///< from --change

    std::string name() const {
        std::vector<std::string> all = values;
        all.insert(all.end(), changes.begin(), changes.end());
        return all.empty() ? model : fmt::format("{} with {}", model, fmt::join(all, ", "));
    }
};

std::vector<LayoutChoice> chosen_layouts(const CoverageOptions& options) {
    const LayoutChoice first{options.robot.name, options.robot.overrides.values};
    if (!options.other.empty()) return {first, {options.other, {}, options.changes}};
    if (!options.changes.empty()) return {first, {first.model, first.values, options.changes}};
    return {first};
}

RobotDescription load_layout(const LayoutChoice& choice, std::uint64_t seed, AssetCache& assets) {
    Value scenario = parse_yaml("{robots: [{name: robot}], physics: {step: 1ms}}", {});
    scenario.find("robots")->children.front().put(Value::scalar(choice.model, {}, "model"));
    Overrides overrides;
    for (const std::string& typed : choice.values) {
        overrides.robot_values.push_back({"--set", typed});
    }
    for (const std::string& typed : choice.changes) {
        overrides.robot_values.push_back({"--change", typed});
    }
    return ScenarioFile(scenario, overrides, assets).draw(seed).robots.front().description;
}

std::optional<double> read_length_option(const std::string& option, const std::string& typed, double most) {
    if (typed.empty()) return std::nullopt;
    return rule::length.between(1e-4, most).read(Value::scalar(typed, Location::in_option(option + " " + typed)));
}

coverage::Settings chosen_settings(const CoverageOptions& options, std::span<const RobotDescription> robots) {
    coverage::Target target =
        coverage::standard_target(Value::scalar(options.target, Location::in_option("--target " + options.target)));
    target.width = read_length_option("--width", options.width, 100).value_or(target.width);
    target.height = read_length_option("--height", options.height, 100).value_or(target.height);
    coverage::Settings settings = settings_for(robots, target, read_length_option("--within", options.within, 1e4));
    settings.cell = read_length_option("--cell", options.cell, 1e4).value_or(settings.cell);
    settings.has_floor = !options.no_floor;
    return settings;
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

Json stretches_as_json(const std::vector<coverage::Stretch>& stretches) {
    Json json = Json::array();
    for (const auto& [from, to] : stretches) {
        json.push_back(json_numbers(std::array{from, to}));
    }
    return json;
}

Json overlaps_as_json(const coverage::Coverage& result, const std::vector<coverage::Overlap>& overlaps) {
    Json json = Json::array();
    for (const coverage::Overlap& pair : overlaps) {
        const Json names = Json::array({result.sensors[pair.first].spec.name, result.sensors[pair.second].spec.name});
        json.push_back({{"sensors", names}, {"area", pair.area}});
    }
    return json;
}

Json geom_as_json(const coverage::NamedFigure& figure, double value) {
    return figure.unit == coverage::NamedFigure::Unit::count ? Json(std::lround(value)) : json_number(value);
}

Json layout_as_json(const coverage::Layout& layout) {
    const coverage::Coverage& result = layout.coverage;
    Json json{{"robot", layout.name}};
    for (const coverage::NamedFigure& figure : coverage::all_figures()) {
        json[std::string(figure.name)] = geom_as_json(figure, figure.of(result));
    }
    json.update({{"blind_bearings", stretches_as_json(result.blind_bearings)},
                 {"overlaps", overlaps_as_json(result, result.overlaps)},
                 {"cross_talk", overlaps_as_json(result, result.cross_talk())},
                 {"sensors", Json::array()}});
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        const coverage::SensorCoverage& sensor = result.sensors[i];
        json["sensors"].push_back({{"name", sensor.spec.name},
                                   {"type", sensor.spec.kind},
                                   {"area", sensor.area},
                                   {"sole_area", sensor.sole_area},
                                   {"along_axis", stretches_as_json(layout.side_views[i].ahead)},
                                   {"empty_reading", json_number(sensor.empty_reading)}});
    }
    return json;
}

Json coverage_as_json(std::span<const coverage::Layout> layouts) {
    const coverage::Coverage& first = layouts.front().coverage;
    const coverage::Target& target = first.settings.target;
    Json json{{"target", {{"name", target.name}, {"width", target.width}, {"height", target.height}}},
              {"within", first.settings.within},
              {"cell", first.settings.cell},
              {"floor", first.settings.has_floor}};
    json.update(layout_as_json(layouts.front()));
    if (layouts.size() == 1) return json;

    const coverage::Coverage& second = layouts.back().coverage;
    const coverage::Change change = compare(first, second);
    json["other"] = layout_as_json(layouts.back());
    json["change"] = {{"gained_area", first.grid.area_of(change.gained)},
                      {"lost_area", first.grid.area_of(change.lost)}};
    for (const coverage::NamedFigure& figure : coverage::all_figures()) {
        json["change"][std::string(figure.name)] = geom_as_json(figure, figure.of(second) - figure.of(first));
    }
    return json;
}

std::vector<coverage::Layout> measure_layouts(const CoverageOptions& options, const Console& console) {
    Workspace workspace;
    const std::vector<LayoutChoice> choices = chosen_layouts(options);
    std::vector<RobotDescription> robots;
    robots.reserve(choices.size());
    for (const LayoutChoice& choice : choices) {
        robots.push_back(load_layout(choice, options.robot.parsed_seed(), workspace.assets));
    }
    console.warn(workspace.assets.take_warnings());

    const coverage::Settings settings = chosen_settings(options, robots);
    std::vector<coverage::Layout> layouts;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        layouts.push_back({choices[i].name(), measure(robots[i], settings), measure_side_views(robots[i], settings)});
        console.warn(warnings_about(layouts.back()));
    }
    return layouts;
}

ExitStatus show_coverage(const CoverageOptions& options, const Console& console) {
    check_drawing_output(options.out, console);
    const std::vector<coverage::Layout> layouts = measure_layouts(options, console);
    if (options.out == "-") {
        console.print(coverage::as_svg(layouts));
        return ExitStatus::ok;
    }
    if (!options.out.empty()) {
        write_whole_file(options.out, coverage::as_svg(layouts));
    }
    console.print(console.json ? to_text(coverage_as_json(layouts)) : coverage::as_report(layouts));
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
        {{"ROBOT", &options->robot.name, "", "A bundled name, or the path of a YAML or URDF file", true},
         {"OTHER", &options->other, "", "A second robot, to compare with the first"},
         {"--target", &options->target, "kerb|pole|wall|person", "What the sensors look for (default pole)"},
         {"--width", &options->width, "LENGTH", "Another width for the target"},
         {"--height", &options->height, "LENGTH", "Another height for the target"},
         {"--within", &options->within, "LENGTH", "How far from the robot to look (default: its sensors' reach)"},
         {"--cell", &options->cell, "LENGTH", "The spacing of the places tried; larger is quicker"},
         {"--no-floor", &options->no_floor, "", "Leave out the floor, which wide or tilted sonars hear"},
         {"--set", &options->robot.overrides.values, "PATH=VALUE", "A value of ROBOT, as in sensors.rear.pitch=15deg"},
         {"--change", &options->changes, "PATH=VALUE", "A value of the second layout: OTHER, or a copy of the first"},
         {"--seed", &options->robot.seed, "N", "Picks the robots' random values (default 1)"},
         {"-o,--out", &options->out, "FILE.svg", "Draw it, from above and from the side; - is standard output"}},
        [options](const Console& console) { return show_coverage(*options, console); }};
}

}  // namespace simrob::host
