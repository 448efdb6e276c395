#include "cli/inspect.hpp"

#include <algorithm>

#include "cli/json.hpp"
#include "control/params.hpp"
#include "control/simulation.hpp"
#include "formats/scenario_file.hpp"
#include "formats/yaml.hpp"

namespace simrob {
namespace {

Json describe_mesh(const Mesh& mesh) {
    Json json{{"kind", "mesh"},
              {"triangles", mesh.triangle_count()},
              {"min", json_numbers(mesh.bounds.min())},
              {"max", json_numbers(mesh.bounds.max())},
              {"parts", mesh.parts.size()},
              {"materials", Json::array()},
              {"lights", Json::array()}};
    for (const Material& material : mesh.materials) {
        json["materials"].push_back({{"name", material.name}, {"texture", material.texture.filename().string()}});
    }
    for (const Light& light : mesh.lights) {
        json["lights"].push_back({{"name", light.name}, {"at", json_numbers(light.position)}});
    }
    return json;
}

Json describe_plugin(const Plugin& plugin) {
    std::vector<std::string> no_warnings;
    resolve_params(plugin, {}, {}, no_warnings);  // checks the declarations
    Json json{{"kind", "plugin"},
              {"abi_version", plugin.entry().abi_version},
              {"summary", plugin.summary()},
              {"params", Json::array()}};
    for (const ParamSpec& param : plugin.params()) {
        json["params"].push_back({{"name", param.name},
                                  {"type", param.type},
                                  {"default", param.default_value ? Json(*param.default_value) : Json()},
                                  {"help", param.help}});
    }
    return json;
}

Json describe_sensor(const SensorSpec& spec, const Pose& pose) {
    Json json{{"name", spec.name},
              {"type", spec.kind},
              {"values", spec.value_count},
              {"rate", spec.rate},
              {"sigma", spec.sigma}};
    if (spec.measures_range()) {
        json.update({{"at", json_numbers(pose.position)},
                     {"yaw", json_number(pose.yaw())},
                     {"pitch", json_number(pose.pitch())},
                     {"roll", json_number(pose.roll())},
                     {"range", {spec.min_range, spec.max_range}},
                     {"fov", spec.field_of_view}});
    }
    for (const NamedValue& property : spec.properties) {
        json[property.name] = property.value;
    }
    return json;
}

Json describe_robot(const RobotModel& model) {
    const DriveSpec& drive = model.drive;
    Json json{
        {"drive",
         {{"type", drive.type},
          {"wheel_radius", drive.wheel_radius},
          {"track", drive.track},
          {"wheelbase", drive.wheelbase},
          {"max_speed", drive.max_speed},
          {"max_steer", drive.max_steer}}},
        {"mass", model.mass},
        {"footprint",
         {{"min", json_numbers(model.extent.min().head<2>())}, {"max", json_numbers(model.extent.max().head<2>())}}},
        {"sensors", Json::array()}};
    for (const SensorSpec& spec : model.sensors) {
        if (spec.kind != "odometry") json["sensors"].push_back(describe_sensor(spec, model.mounting(spec)));
    }
    return json;
}

Json describe_object(const Object& object) {
    const Figure& figure = object.figure;
    const PlacedShape envelope = figure.envelope();
    const Bounds bounds = PlacedShape{envelope.shape, figure.pose * envelope.pose}.bounds();
    return {{"name", object.name},
            {"motion", object.path      ? "path"
                       : object.moves() ? "pushable"
                                        : "fixed"},
            {"min", json_numbers(bounds.min())},
            {"max", json_numbers(bounds.max())}};
}

/// The scenario as this seed draws it.
Json describe_scenario(const Simulation& simulation) {
    const Episode& episode = simulation.episode();
    const Scenario& scenario = episode.scenario();
    Json json{{"kind", "scenario"},
              {"seed", scenario.seed},
              {"engine", scenario.engine.text},
              {"step", scenario.step},
              {"control_rate", scenario.control_rate},
              {"duration", scenario.duration},
              {"noise", scenario.noise},
              {"objects", Json::array()},
              {"robots", Json::array()}};
    for (const Object& object : scenario.world.objects) {
        json["objects"].push_back(describe_object(object));
    }
    const Snapshot start = episode.snapshot();
    for (std::size_t i = 0; i < scenario.robots.size(); ++i) {
        const RobotEntry& entry = scenario.robots[i];
        const Pose& pose = start.robots[i].links.front();
        Json robot{{"name", entry.name},
                   {"at", json_numbers(pose.position)},
                   {"yaw", json_number(pose.yaw())},
                   {"controller", entry.controller.file.stem().string()},
                   {"task", entry.task.is_map() ? entry.task.children.front().key : entry.task.text}};
        robot.update(describe_robot(episode.describe(i)));
        json["robots"].push_back(robot);
    }
    return json;
}

/// Builds the robot in an empty world, which checks everything that a run would.
Json inspect_robot(const ScenarioOptions& options, Library& library) {
    Value scenario = parse_yaml("{robots: [{name: robot}], physics: {step: 1ms}}", {});
    scenario.find("robots")->children.front().put(Value::scalar(options.name, {}, "model"));
    Overrides overrides = options.overrides;
    for (std::string& typed : overrides.values) {
        typed.insert(0, "robots.robot.");
    }
    const Episode episode(ScenarioFile(scenario, overrides, library).draw(options.parsed_seed()));
    Json json{{"kind", "robot"}};
    json.update(describe_robot(episode.describe(0)));
    return json;
}

FileKind kind_of(const Value& name, Library& library, int depth = 0) {
    std::vector<std::string> bundled;
    for (const FileKind kind : {FileKind::scenario, FileKind::robot, FileKind::controller}) {
        const std::vector<std::string> names = library.bundled_names(kind);
        if (std::ranges::count(names, name.text) > 0) return kind;
        bundled.insert(bundled.end(), names.begin(), names.end());
    }
    if (name.text.find_first_of("/.") == std::string::npos && !library.files().exists(name.as_path())) {
        name.fail(unknown_name("name", name.text, bundled));
    }
    if (name.as_path().extension() == ".so") return FileKind::controller;
    const Value document =
        parse_yaml(library.files().read(name.as_path(), name.location), Location::in_file(name.as_path()));
    if (document.find("robots") != nullptr) return FileKind::scenario;
    if (document.find("drive") != nullptr || document.find("sensors") != nullptr) return FileKind::robot;
    const Value* parent = document.find("extends");
    constexpr int longest_chain = 32;  // a cycle is reported when the file is loaded
    return parent != nullptr && depth < longest_chain ? kind_of(*parent, library, depth + 1) : FileKind::scenario;
}

Json describe_file(const ScenarioOptions& options, Workspace& workspace, std::vector<std::string>& warnings) {
    Library& library = workspace.library;
    const Value name = options.source();
    if (is_mesh_file(name.as_path())) return describe_mesh(*library.mesh(name, std::nullopt));
    const FileKind kind = kind_of(name, library);
    if (kind == FileKind::controller) return describe_plugin(Plugin(workspace.files, library.locate(name, kind), {}));
    if (kind == FileKind::robot) return inspect_robot(options, library);
    const ScenarioFile file(name, options.overrides, library);
    return describe_scenario(Simulation(file.draw(options.parsed_seed()), workspace.files, warnings));
}

}  // namespace

ExitStatus inspect_file(const ScenarioOptions& options, const Console& console) {
    Workspace workspace;
    std::vector<std::string> warnings;
    const Json description = describe_file(options, workspace, warnings);
    console.warn(workspace.library.take_warnings());
    console.warn(warnings);
    console.print(console.json ? to_text(description) : as_outline(description));
    return ExitStatus::ok;
}

}  // namespace simrob
