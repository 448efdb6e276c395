#include "tools/share/world_payload.hpp"

#include <map>

#include "tools/share/payload.hpp"

namespace simrob::host::share {
namespace {

/// By the number under which each is sent. 0 is for a material without one.
using TextureNumbers = std::map<Material::TextureKey, std::size_t>;
using Textures = std::vector<std::shared_ptr<const std::string>>;

TextureNumbers add_textures(const stored::Meshes& meshes, FileSource& files, PayloadWriter& payload) {
    TextureNumbers numbers{{Material().texture_key(), 0}};
    PayloadWriter images;
    for (const auto& mesh : meshes) {
        for (const Material& material : mesh->materials) {
            if (!numbers.emplace(material.texture_key(), numbers.size()).second) continue;
            images.add_list(material.embedded_texture ? *material.embedded_texture : files.read(material.texture, {}));
        }
    }
    payload.add_count(numbers.size() - 1);
    payload.bytes += images.bytes;
    return numbers;
}

Mesh take_mesh(PayloadReader& payload, const Textures& textures) {
    auto mesh = stored::from_json<Mesh>(payload.take_text());
    for (MeshPart& part : mesh.parts) {
        part.vertices = payload.take_list<Vertex>();
        part.triangles = payload.take_list<std::array<std::uint32_t, 3>>();
        const auto is_placed = [](const Vertex& vertex) {
            return is_drawable(Eigen::Vector3f(vertex.position.data()));
        };
        stored::require(std::ranges::all_of(part.vertices, is_placed), "a mesh's vertices");
    }
    for (Material& material : mesh.materials) {
        const std::size_t texture = payload.take_count();
        stored::require(texture < textures.size(), "a mesh's textures");
        material.embedded_texture = textures[texture];
    }
    stored::check_mesh(mesh);
    return mesh;
}

bool is_drawable_box(const Bounds& box) {
    return !box.isEmpty() && is_drawable(box.min()) && is_drawable(box.max());
}

void check_geom(const Geom& geom) {
    stored::require(is_drawable(geom.pose) && is_drawable(geom.shape.half_size) && is_drawable(geom.mesh_scale) &&
                        geom.shape.half_size.minCoeff() >= 0 && (!geom.mesh || is_drawable_box(geom.mesh->bounds)),
                    "its shapes");
}

/// The window's libraries assume that these are finite.
void check_sizes(const RunDescription& run) {
    for (const Object& object : run.world.objects) {
        check_geom(object.geom);
        if (object.looks) std::ranges::for_each(*object.looks, check_geom);
    }
    for (const PaintedLine& line : run.world.lines) {
        const auto is_placed = [](const Vec3& point) { return is_drawable(point); };
        stored::require(!line.points.empty() && is_drawable(line.width) && std::ranges::all_of(line.points, is_placed),
                        "its lines");
    }
    for (const RobotModel& robot : run.robots) {
        stored::require(is_drawable_box(robot.extent), "a robot's sizes");
        for (const Link& link : robot.links) {
            std::ranges::for_each(link.looks, check_geom);
        }
    }
    for (const Person& person : run.world.population.people) {
        stored::require(is_drawable(person.radius) && is_drawable(person.height) && person.height > 0, "its people");
    }
    const Bounds& extent = run.world.population.extent;
    stored::require(extent.isEmpty() || is_drawable_box(extent), "its places");
}

}  // namespace

std::string encode_world(const RunDescription& run, FileSource& files) {
    const RunDescription shown{.scenario = std::filesystem::path(run.scenario).stem().string(),
                               .control_period = run.control_period,
                               .simrob_version = run.simrob_version,
                               .world = run.world,
                               .robots = run.robots,
                               .controllers = std::vector<ControllerChoice>(run.robots.size())};
    stored::Meshes meshes;
    std::map<const Mesh*, std::size_t> numbers;
    const std::string description = stored::to_json(shown, [&](const std::shared_ptr<const Mesh>& mesh) {
        const auto [entry, is_new] = numbers.emplace(mesh.get(), meshes.size());
        if (is_new) meshes.push_back(mesh);
        return entry->second;
    });

    PayloadWriter payload;
    payload.add_list(description);
    const TextureNumbers textures = add_textures(meshes, files, payload);
    payload.add_count(meshes.size());
    for (const auto& mesh : meshes) {
        payload.add_list(stored::to_json(*mesh));
        for (const MeshPart& part : mesh->parts) {
            payload.add_list(part.vertices);
            payload.add_list(part.triangles);
        }
        for (const Material& material : mesh->materials) {
            payload.add_count(textures.at(material.texture_key()));
        }
    }
    return std::move(payload.bytes);
}

RunDescription decode_world(std::string_view payload) {
    PayloadReader reader(payload);
    const std::string_view description = reader.take_text();
    Textures textures{nullptr};
    for (std::size_t left = reader.take_count(); left > 0; --left) {
        textures.push_back(std::make_shared<const std::string>(reader.take_text()));
    }
    stored::Meshes meshes;
    for (std::size_t left = reader.take_count(); left > 0; --left) {
        meshes.push_back(std::make_shared<const Mesh>(take_mesh(reader, textures)));
    }
    auto run = stored::from_json<RunDescription>(description, meshes);
    stored::check_description(run);
    check_sizes(run);
    run.controllers.assign(run.robots.size(), {});
    return run;
}

}  // namespace simrob::host::share
