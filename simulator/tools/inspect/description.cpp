#include "tools/inspect/description.hpp"

#include <simrob/controller.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/episode/episode.hpp"
#include "io/maps/map_file.hpp"
#include "io/recording/recording_reader.hpp"
#include "io/scenario/lone_robot.hpp"
#include "io/scenario/size_hint.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/yaml/mapping_writer.hpp"
#include "runtime/control/params.hpp"
#include "runtime/control/worker_process.hpp"
#include "runtime/simulation/result.hpp"
#include "tools/inspect/file_kind.hpp"
#include "tools/search/study.hpp"

namespace simrob::host {
namespace {

Json describe_mesh(const Mesh& mesh) {
    Json json{{"kind", "mesh"},
              {"triangles", mesh.triangle_count()},
              {"min", json_numbers(mesh.bounds.min())},
              {"max", json_numbers(mesh.bounds.max())},
              {"parts", mesh.parts.size()},
              {"objects", Json::array()},
              {"materials", Json::array()},
              {"lights", Json::array()}};
    std::set<std::string_view> listed;
    for (const MeshPart& part : mesh.parts) {
        if (listed.insert(part.name).second) json["objects"].push_back(part.name);
    }
    for (const Material& material : mesh.materials) {
        const std::string texture = material.embedded_texture ? "(embedded)" : material.texture.filename().string();
        json["materials"].push_back({{"name", material.name}, {"texture", texture}});
    }
    for (const Light& light : mesh.lights) {
        json["lights"].push_back({{"name", light.name}, {"at", json_numbers(light.position)}});
    }
    return json;
}

Json inspect_map(const Value& name, FileSource& files, std::vector<std::string>& warnings) {
    std::size_t graded = 0;
    const OccupancyMap map = load_map(files, name, warnings, &graded);
    using Cell = OccupancyMap::Cell;
    Json json{{"kind", "map"},
              {"width", map.width},
              {"height", map.height},
              {"occupied", std::ranges::count(map.cells, Cell::occupied)},
              {"free", std::ranges::count(map.cells, Cell::free) - static_cast<std::ptrdiff_t>(graded)},
              {"unknown", std::ranges::count(map.cells, Cell::unknown)}};
    if (graded > 0) json["graded"] = graded;
    if (map.cell_size.isZero()) return json;  // a bare bitmap

    Vec2 sum = Vec2::Zero();
    for (int row = 0; row < map.height; ++row) {
        for (int column = 0; column < map.width; ++column) {
            if (map.at(column, row) == Cell::occupied) sum += Vec2(column + 0.5, row + 0.5);
        }
    }
    const Vec2 mean = sum.cwiseProduct(map.cell_size) / json["occupied"].get<double>();
    const Vec2 size = map.cell_size.cwiseProduct(Vec2(map.width, map.height));
    const Bounds bounds = transformed(Bounds(Vec3::Zero(), Vec3(size.x(), size.y(), 0)), map.origin);
    json.update({{"resolution", map.cell_size.x()},
                 {"origin", json_numbers(Vec3(map.origin.position.x(), map.origin.position.y(), map.origin.yaw()))},
                 {"min", json_numbers(bounds.min().head<2>())},
                 {"max", json_numbers(bounds.max().head<2>())},
                 {"occupied_mean", json_numbers(map.origin.to_parent({mean.x(), mean.y(), 0}).head<2>().eval())}});
    return json;
}

Json describe_program(const Program& program, FileSource& files) {
    std::vector<std::string> no_warnings;
    resolve_params(program, {}, {}, files, no_warnings);  // checks the declarations
    Json json{{"kind", "plugin"},
              {"abi_version", SIMROB_ABI_VERSION},
              {"summary", program.declaration.summary},
              {"params", Json::array()}};
    for (const ParamSpec& param : program.declaration.params) {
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
              {"sigma", spec.sigma},
              {"at", json_numbers(pose.position)},
              {"yaw", json_number(pose.yaw())},
              {"pitch", json_number(pose.pitch())},
              {"roll", json_number(pose.roll())}};
    if (spec.phase > 0) json["phase"] = spec.phase;
    if (spec.measures_range()) json["range"] = {spec.min_range, spec.max_range};
    if (spec.measures_range() || spec.field_of_view > 0) json["fov"] = spec.field_of_view;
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
    json["actuators"] = Json::array();
    for (const ActuatorSpec& spec : model.actuators) {
        json["actuators"].push_back({{"name", spec.name}, {"type", spec.kind}, {"values", spec.value_count}});
        if (spec.holds()) json["actuators"].back()["range"] = {json_number(spec.least), json_number(spec.most)};
    }
    return json;
}

Json describe_object(const Object& object) {
    const Bounds bounds = object.geom.bounds();
    return {{"name", object.name},
            {"motion", object.path        ? "path"
                       : object.is_driven ? "driven"
                       : object.moves()   ? "pushable"
                                          : "fixed"},
            {"min", json_numbers(bounds.min())},
            {"max", json_numbers(bounds.max())}};
}

Json describe_population(const Population& population) {
    Json json{{"people", population.people.size()},
              {"places", Json::array()},
              {"smart_objects", Json::array()},
              {"events", population.events}};
    for (const Place& place : population.places) {
        json["places"].push_back({{"name", place.name},
                                  {"kind", place.kind},
                                  {"in", place.parent != no_place ? population.places[place.parent].name : ""},
                                  {"area", json_number(place.area())}});
    }
    for (const SmartObject& smart_object : population.smart_objects) {
        json["smart_objects"].push_back(smart_object.name);
    }
    return json;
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
    if (scenario.script) json.update(describe_population(scenario.world.population));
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

Json describe_recording(const RecordingReader& recording) {
    const RunDescription& run = recording.run();
    Json json{{"kind", "recording"},
              {"scenario", run.scenario},
              {"arguments", run.arguments},
              {"seed", run.seed},
              {"simrob_version", run.simrob_version},
              {"real", run.is_real},
              {"outcome", recording.summary() ? recording.summary()->outcome : "cut_short"},
              {"ticks", recording.tick_count()},
              {"sim_time", recording.duration()},
              {"robots", Json::array()}};
    for (std::size_t i = 0; i < run.robots.size(); ++i) {
        Json robot{{"name", run.robots[i].name}, {"controller", run.controllers[i].file.string()}};
        robot.update(describe_robot(run.robots[i]));
        json["robots"].push_back(robot);
    }
    return json;
}

Json describe_study(const search::Study& study) {
    Json json{{"kind", "study"}, {"scenario", study.scenario}, {"vary", Json::array()}, {"objectives", Json::array()}};
    for (const search::Variable& variable : study.variables) {
        json["vary"].push_back(variable.key);
    }
    for (const search::Objective& objective : study.objectives) {
        json["objectives"].push_back(objective.name.text);
    }
    if (study.placement) json["count"] = {study.placement->fewest, study.placement->most};
    return json;
}

/// Builds the robot in an empty world, which checks everything that a run would.
Json inspect_robot(const RunSpec& request, AssetCache& assets) {
    Overrides overrides = request.overrides;
    for (const Setting& setting : std::exchange(overrides.values, {})) {
        overrides.robot_values.push_back({"--set", setting});
    }
    const Episode episode(draw_lone_robot(Value::scalar(request.scenario, {}), overrides, request.seed, assets));
    Json json{{"kind", "robot"}};
    json.update(describe_robot(episode.describe(0)));
    return json;
}

/// Missing models are listed, and refuse nothing.
Json inspect_world(const Value& name, AssetCache& assets) {
    MappingWriter keys(name.location);
    keys.text("missing", "skip").mapping.put(Value::scalar(name.text, name.location, "sdf"));
    const SdfWorld& world = *assets.sdf_world(keys.mapping);
    Json json{
        {"kind", "world"}, {"ground", world.has_ground_plane}, {"objects", Json::array()}, {"robots", Json::array()}};
    for (const Object& object : world.objects) {
        json["objects"].push_back(describe_object(object));
    }
    for (const auto& [robot, pose] : world.robots) {
        json["robots"].push_back(
            {{"name", robot}, {"at", json_numbers(pose.position)}, {"yaw", json_number(pose.yaw())}});
    }
    return json;
}

/// Builds the sensor on a robot that has no other.
Json inspect_preset(const RunSpec& request, AssetCache& assets) {
    Value scenario = parse_yaml(
        "{robots: [{drive: {type: differential, track: 1, wheel_radius: 0.1}, sensors: [{}]}], physics: {step: 1ms}}",
        {});
    scenario.find("robots")->children.front().find("sensors")->children.front().put(
        Value::scalar(request.scenario, Value::scalar(request.scenario, {}).location, "preset"));
    const Episode episode(ScenarioFile(scenario, {}, assets).draw(request.seed));
    Json json{{"kind", "preset"}};
    json.update(describe_sensor(episode.describe(0).sensors.front(), {}));
    for (const char* of_the_mount : {"name", "at", "yaw", "pitch", "roll"}) {
        json.erase(of_the_mount);
    }
    return json;
}

Json describe_contents(const RunSpec& request, Workspace& workspace, std::vector<std::string>& warnings) {
    AssetCache& assets = workspace.assets;
    const Value name = Value::scalar(request.scenario, {});
    if (is_database_file(name.as_path())) return describe_recording(RecordingReader(name.as_path()));
    const InputKind kind = kind_of(name, assets);
    if (kind == InputKind::map) return inspect_map(name, assets.files(), warnings);
    if (kind == InputKind::mesh) {
        const Mesh& mesh = *assets.mesh(name, std::nullopt);
        if (const std::optional<std::string> hint = size_hint(name.text, mesh)) warnings.push_back(*hint);
        return describe_mesh(mesh);
    }
    if (kind == InputKind::controller)
        return describe_program(
            *load_program(assets.files(), assets.locate(name, FileKind::controller), {}, hosting_for(request)),
            assets.files());
    if (kind == InputKind::robot) return inspect_robot(request, assets);
    if (kind == InputKind::world) return inspect_world(name, assets);
    if (kind == InputKind::preset) return inspect_preset(request, assets);
    if (kind == InputKind::study) return describe_study({name, request.overrides.values, assets});
    RunSpec spec = request;
    spec.warn = [&](const std::string& warning) { warnings.push_back(warning); };
    // Drawn here, since a simulation would sum up what is not simulated as it draws.
    Scenario scenario = ScenarioFile(scenario_source(spec.scenario), spec.overrides, assets).draw(spec.seed);
    const std::vector<AssetCache::Omission> omissions = std::exchange(assets.omissions, {});
    Json json = describe_scenario(Simulation(spec, workspace, {.draw = [&](std::uint64_t) { return scenario; }}));
    assets.omissions = omissions;
    return json;
}

}  // namespace

Json describe_file(const RunSpec& request, Workspace& workspace, std::vector<std::string>& warnings) {
    Json json = describe_contents(request, workspace, warnings);
    for (const auto& [location, what] : std::exchange(workspace.assets.omissions, {})) {
        json["not_simulated"].push_back(location.annotate(what));
    }
    return json;
}

}  // namespace simrob::host
