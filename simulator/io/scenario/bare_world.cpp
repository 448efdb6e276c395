#include "io/scenario/bare_world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/maps/grey_image.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/yaml/mapping_writer.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

/// Whether it would fit on a table, and so calls for the small robot.
bool is_table_top(const Value& name, WorldFile kind, AssetCache& assets) {
    constexpr double longest_table = 4;  // m
    if (kind == WorldFile::mesh) {
        const Vec3 size = assets.mesh(name, std::nullopt)->bounds.sizes();
        return size.maxCoeff() < longest_table && size.z() < 0.1 * longest_table;
    }
    const OccupancyMap& map = *assets.walls(name, true).map;
    const double length = map.cell_size.x() * std::max(map.width, map.height);
    return length > 0 && length < longest_table;
}

}  // namespace

std::optional<WorldFile> world_file_kind(const Value& name) {
    if (is_mesh_file(name.as_path())) return WorldFile::mesh;
    return is_image_file(name.as_path()) ? std::optional(WorldFile::map) : std::nullopt;
}

Value bare_world_scenario(const Value& name, WorldFile kind, AssetCache& assets) {
    const bool is_small = is_table_top(name, kind, assets);
    const std::string object_keys =
        kind == WorldFile::mesh ? "on_ground: true" : fmt::format("height: {}", is_small ? 0.1 : 1);
    Value scenario = parse_yaml(fmt::format("{{world: {{objects: [{{name: world, {}}}]}}, "
                                            "robots: [{{name: robot, model: {}, at: free, controller: avoid}}]}}",
                                            object_keys, is_small ? "puck" : "pioneer"),
                                Location::in_option(name.text));
    const char* key = kind == WorldFile::mesh ? "mesh" : "map";
    scenario.find("world")->find("objects")->children.front().put(Value::scalar(name.text, name.location, key));
    return scenario;
}

Value bare_sdf_scenario(const Value& name, bool skips_missing, AssetCache& assets) {
    Value file = name;
    file.key = "sdf";
    MappingWriter object(Location::in_option(name.text));
    object.mapping.put(file);
    if (skips_missing) object.text("missing", "skip");
    const SdfWorld& world = *assets.sdf_world(object.mapping);

    const Location& location = object.mapping.location;
    MappingWriter robot(location);
    robot.text("name", "robot").text("controller", "avoid");
    if (world.robots.empty()) {
        // A few small things are no room to look for a spot in.
        const Bounds bounds = World{{}, world.objects}.bounds();
        robot.text("model", "pioneer").text("at", "free");
        if (bounds.isEmpty() || bounds.sizes().head<2>().maxCoeff() < 2.5)
            robot.numbers("at", {bounds.isEmpty() ? 0 : bounds.min().x() - 1, 0});
    } else {
        const auto& [model, pose] = world.robots.front();
        MappingWriter source(location);
        source.name("model", model).mapping.put(Value::scalar(name.text, name.location, "file"));
        robot.section("model", MappingWriter(location).section("sdf", source)).text("controller", "constant");
        robot.numbers("at", {pose.position.x(), pose.position.y()}).number("yaw", pose.yaw());
    }
    // Without a plane of its own, a terrain may dip below 0.
    const auto dips = [](const Object& one) { return !one.moves() && one.geom.bounds().min().z() < -0.5; };
    const bool is_terrain = world.has_height_map && world.objects.size() == 1;  // which a plane would only lie under
    const bool has_ground = !is_terrain && (world.has_ground_plane || std::ranges::none_of(world.objects, dips));
    return MappingWriter(location)
        .section("world", MappingWriter(location)
                              .text("ground", has_ground ? "true" : "false")
                              .item("objects", object.text("name", "world")))
        .item("robots", robot)
        .mapping;
}

Value bare_robot_scenario(const Value& name, AssetCache& assets) {
    const Value model = assets.read_document(name, FileKind::robot);
    const bool has_wheels = model.find("drive") != nullptr && model.find("drive")->find("track") != nullptr;
    Value scenario = parse_yaml(has_wheels ? "{robots: [{controller: constant, params: {speed: 0.2}}], duration: 20}"
                                           : "{robots: [{}], duration: 20}",
                                Location::in_option(name.text));
    scenario.find("robots")->children.front().put(Value::scalar(name.text, name.location, "model"));
    return scenario;
}

}  // namespace simrob::host
