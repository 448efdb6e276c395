// YAML, and the small languages of single values and options.
#include <sstream>

#include "apps/cli/run_options.hpp"
#include "apps/cli/trace_options.hpp"
#include "apps/cli/window/player.hpp"
#include "core/geometry/floor_plan.hpp"
#include "core/model/time_of_day.hpp"
#include "core/model/units.hpp"
#include "fuzz/sandbox.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/expression.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/yaml.hpp"
#include "runtime/control/params.hpp"
#include "runtime/control/program.hpp"
#include "runtime/link/connection.hpp"
#include "tools/batch/plan.hpp"
#include "tools/batch/seeds.hpp"
#include "tools/calibrate/calibration.hpp"
#include "tools/grade/platform_names.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host::fuzz {
namespace {

Value as_value(const std::string& input) {
    return Value::scalar(input, Location::in_option("--fuzz"), "key");
}

Inputs lines_of(const std::string& input) {
    std::istringstream stream(input);
    Inputs lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

void read_yaml(const std::string& input) {
    as_flow_text(parse_yaml(input, Location::in_file("input.yaml")));
}

Inputs yaml_seeds() {
    using namespace std::string_literals;
    Inputs seeds = project_files("robots", ".yaml");
    seeds.insert(seeds.end(), {"a: &x {b: [1, 2]}\nc: {<<: [*x], d: !!str 'e'}\n? f\n: |\n  g\n", "a:\n\tb: 1\n",
                               "---\n{\"a\": \"\\u00e9\"}\n...\n", "\xFF\xFE"s + "a\0:\0 \0b\0"s});
    return seeds;
}

void read_number(const std::string& input) {
    read_quantity(as_value(input)).to_text();
    rule::number.read_whole(as_value(input));
}

void read_size(const std::string& input) {
    read_byte_size(as_value(input));
}

void read_clock(const std::string& input) {
    is_time_of_day(as_value(input));
    clock_text(read_time_of_day(as_value(input)));
}

void read_expression(const std::string& input) {
    const Value variables = parse_yaml("{a: 2, w: 40cm, t: 30deg, name: left, list: [1, 2]}", {});
    const Value expression = as_value(input);
    if (!is_expression(expression)) return;
    evaluate(expression, [&](const std::string& name, const Value& asker) -> const Value& {
        if (variables.find(name) == nullptr) asker.fail("no such variable");
        return *variables.find(name);
    });
}

/// An option on each line, named by its first letter.
void read_overrides(const std::string& input) {
    TypedOverrides typed;
    Overrides of_robot;
    for (const std::string& line : lines_of(input)) {
        if (line.starts_with('r')) typed.robots.push_back(line.substr(1));
        if (line.starts_with('c')) typed.controllers.push_back(line.substr(1));
        if (line.starts_with('p')) typed.params.push_back(line.substr(1));
        if (line.starts_with('s')) typed.values.push_back(line.substr(1));
        if (line.starts_with('d')) typed.duration = line.substr(1);
        if (line.starts_with('v')) of_robot.robot_values.push_back({"--set", parse_setting("--set", line.substr(1))});
    }
    AssetCache assets = fresh_assets();
    const Value scenario = put_file("worlds/input.yaml", R"(
world: {objects: [{name: wall, box: [1, 1, 1], at: [3, 0]}]}
robots: [{name: one, model: kit_car, params: {speed: 1}}, {name: two, model: kit_car, at: [0, 2]}])");
    ScenarioFile(scenario, typed.parsed().followed_by(of_robot), assets).draw(1);
}

Inputs override_seeds() {
    return {"rtwo=uno_car\ncavoid\nptwo.speed=15cm/s\nd2min", "r{extends: kit_car, mass: 2}\nvdrive.max_speed=0.2",
            "sworld.objects.wall.at=[1, 2]\nsrobots.1.yaw={uniform: [0, 90deg]}\nsnoise=2",
            "sworld.objects.wall.remove=true\nsrobots.one.sensors=[{type: gps}]"};
}

/// A parameter's type, and on the next line its default.
void read_param(const std::string& input) {
    struct Declared final : Program {
        std::unique_ptr<Controller> start(ControllerSetup /*setup*/) override { return nullptr; }
    } program;
    const std::size_t end = input.find('\n');
    program.declaration.params = {{"name", input.substr(0, end), input.substr(end + 1)}};
    std::vector<std::string> warnings;
    resolve_params(program, {}, {}, fresh_assets().files(), warnings);
}

Inputs param_seeds() {
    return {"length\n15cm", "integer\n3",    "flag\ntrue",          "point\n[1, 2]",      "pose\n[1, 2, 3deg]",
            "path\na/b",    "names\n[a, b]", "places\n{a: [1, 2]}", "numbers\n[1, 2deg]", "table\n{a: [1, 2]}"};
}

void read_seed_ranges(const std::string& input) {
    read_seeds(as_value(input));
}

/// A shard, and then a sweep on each line.
void read_batch_options(const std::string& input) {
    const std::size_t end = input.find('\n');
    Shard::parse(input.substr(0, end)).to_text();
    const BatchPlan plan({"office"}, lines_of(input.substr(end + 1)), {1});
}

/// The value of one option, which is named by the first letter.
void read_option(const std::string& input) {
    const std::string value = input.substr(input.empty() ? 0 : 1);
    if (input.starts_with('d')) calibration::Experiment::parse("--drive", value, "");
    if (input.starts_with('h')) PlanSettings::parse(value, "5cm");
    if (input.starts_with('i')) TraceOptions{{value}}.parsed();
    if (input.starts_with('s')) ScenarioOptions{.seed = value}.parsed();
    if (input.starts_with('w')) PlayOptions{.size = value}.framing();
}

Inputs option_seeds() {
    return {"da.db:distance=2.06m, turn=3deg", "h10cm..0.3", "iobjects,people", "s42", "w1920x1080"};
}

/// It only parses, and opens nothing.
void read_link_address(const std::string& input) {
    LinkAddress::parse(input).to_text();
}

bool is_platform_name(const std::string& input) {
    const std::optional<PlatformName> name = parse_platform_name(input);
    return name && !without_canvas_suffix(name->file).empty();
}

void read_printed_text(const std::string& input) {
    printable(input);
    first_line(input);
}

}  // namespace

std::vector<Target> value_targets() {
    return {
        {"yaml", accepts<InputError, read_yaml>, yaml_seeds},
        {"number", accepts<InputError, read_number>,
         [] {
             return Inputs{"12", "-1.5e3 mm", "30deg/s", "50%"};
         }},
        {"size", accepts<InputError, read_size>,
         [] {
             return Inputs{"512MB", "1.5 GiB"};
         }},
        {"clock", accepts<InputError, read_clock>,
         [] {
             return Inputs{"07:30", "23:59:59"};
         }},
        {"expression", accepts<InputError, read_expression>,
         [] {
             return Inputs{"$w / 2 + 40cm", "-max($a % 3, floor(sqrt(abs(1)))) * sin($t)", "$list", "$$a"};
         }},
        {"overrides", accepts<InputError, read_overrides>, override_seeds},
        {"param", accepts<ControllerError, read_param>, param_seeds},
        {"seeds", accepts<InputError, read_seed_ranges>, [] { return Inputs{"3, 7 20..30"}; }},
        {"batch", accepts<InputError, read_batch_options>,
         [] { return Inputs{"3/8\nnoise=0,1\nparam.goal=[1, 2],[3, 4]\nrobot=puck,jackal"}; }},
        {"option", accepts<InputError, read_option>, option_seeds},
        {"link_address", accepts<InputError, read_link_address>,
         [] {
             return Inputs{"pty", "serial:port", "tcp:7070", "tcp:[::1]:7070"};
         }},
        {"platform_name", is_platform_name,
         [] {
             return Inputs{"A B_12_assignsubmission_file_a.c", "ab_LATE_1_2_a-1.py"};
         }},
        {"printed_text", accepts<InputError, read_printed_text>, [] { return Inputs{"caf\xC3\xA9\t\x1B[0m\nmore"}; }},
    };
}

}  // namespace simrob::host::fuzz
