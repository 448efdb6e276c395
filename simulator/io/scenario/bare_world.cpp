#include "io/scenario/bare_world.hpp"

#include <fmt/format.h>

#include "io/maps/grey_image.hpp"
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

Value bare_robot_scenario(const Value& name) {
    Value scenario = parse_yaml("{robots: [{controller: constant, params: {speed: 0.2}}], duration: 20}",
                                Location::in_option(name.text));
    scenario.find("robots")->children.front().put(Value::scalar(name.text, name.location, "model"));
    return scenario;
}

}  // namespace simrob::host
