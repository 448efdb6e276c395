#include "io/recording/stored_description.hpp"

#include "io/recording/stored_population.hpp"

#include <algorithm>

#include "io/recording/stored_json.hpp"

namespace simrob::host::stored {
namespace {

static_assert(sizeof(Vertex) == 8 * sizeof(float), "a recording stores vertices as they lie in memory");

template <typename Item>
Item& item_at(std::vector<Item>& items, std::int64_t index) {
    require(index >= 0 && index < std::ssize(items), "a mesh's parts");
    return items[index];
}

void check_object(const Object& object) {
    const std::size_t parts = object.geom.mesh ? object.geom.mesh->parts.size() : 0;
    require(object.part_surfaces.empty() || object.part_surfaces.size() == parts, "an object's surfaces");
}

void check_robot(const RobotModel& robot) {
    constexpr std::size_t most_values = 100'000;
    require(!robot.links.empty() && !robot.drive.forms.empty() && robot.drive.wheel_count < robot.links.size(),
            "a robot's links");
    for (const SensorSpec& sensor : robot.sensors) {
        const bool names_fit = sensor.value_names.empty() || sensor.value_names.size() == sensor.value_count;
        require(sensor.link < robot.links.size() && sensor.value_count <= most_values && names_fit,
                "a robot's sensors");
        const auto& [width, height, channels, is_float] = sensor.image;
        require(std::max(width, height) <= 4096 && channels <= 4 && (width == 0 || sensor.image.byte_count() > 0),
                "a robot's cameras");
    }
    for (const ActuatorSpec& actuator : robot.actuators) {
        require(actuator.value_count <= most_values, "a robot's actuators");
    }
}

}  // namespace

void require(bool holds, const char* what) {
    if (!holds) throw DatabaseError(std::string(what) + " do not match the rest");
}

void check_mesh(const Mesh& mesh) {
    for (const MeshPart& part : mesh.parts) {
        const auto is_whole = [&](const auto& corners) { return std::ranges::max(corners) < part.vertices.size(); };
        require(std::ranges::all_of(part.triangles, is_whole), "a mesh's triangles");
        require(part.material < mesh.materials.size(), "a mesh's materials");
    }
}

void check_description(const RunDescription& run) {
    require(run.controllers.size() == run.robots.size() && run.control_period > 0, "its controllers");
    require(run.tasks.empty() || run.tasks.size() == run.robots.size(), "its tasks");
    std::ranges::for_each(run.robots, check_robot);
    std::ranges::for_each(run.world.objects, check_object);
    check_population(run.world);
}

Meshes read_meshes(const Database& database) {
    std::vector<Mesh> meshes;
    for (Statement row(database, "SELECT description FROM meshes ORDER BY mesh"); row.next();) {
        meshes.push_back(from_json<Mesh>(row.text(0)));
    }
    for (Statement row(database, "SELECT mesh, part, vertices, triangles FROM mesh_parts"); row.next();) {
        MeshPart& part = item_at(item_at(meshes, row.whole(0)).parts, row.whole(1));
        part.vertices = row.items<Vertex>(2);
        part.triangles = row.items<std::array<std::uint32_t, 3>>(3);
    }
    std::vector<std::shared_ptr<const std::string>> images;
    for (Statement row(database, "SELECT content FROM images ORDER BY image"); row.next();) {
        images.push_back(std::make_shared<const std::string>(row.text(0)));
    }
    for (Statement row(database, "SELECT mesh, material, image FROM textures"); row.next();) {
        item_at(item_at(meshes, row.whole(0)).materials, row.whole(1)).embedded_texture = item_at(images, row.whole(2));
    }

    Meshes shared;
    for (Mesh& mesh : meshes) {
        check_mesh(mesh);
        shared.push_back(std::make_shared<const Mesh>(std::move(mesh)));
    }
    return shared;
}

RunDescription read_description(const Database& database, const Meshes& meshes) {
    Statement row(database, "SELECT description FROM run");
    require(row.next(), "its tables");
    auto run = from_json<RunDescription>(row.text(0), meshes);
    check_description(run);
    return run;
}

std::vector<Object> read_objects(std::string_view json, const Meshes& meshes) {
    auto objects = from_json<std::vector<Object>>(json, meshes);
    std::ranges::for_each(objects, check_object);
    return objects;
}

}  // namespace simrob::host::stored
