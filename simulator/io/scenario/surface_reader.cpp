#include "io/scenario/surface_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/files/file_source.hpp"
#include "io/files/wildcards.hpp"
#include "io/scenario/geom_reader.hpp"

namespace simrob::host {
namespace {

constexpr double crate_friction = 0.4;  // wood or cardboard on a floor

Surface read_opaque_surface(Fields& fields, Surface surface) {
    surface.friction = fields.number("friction", rule::number.between(0, 100), surface.friction);
    surface.roughness = fields.number("roughness", rule::share, surface.roughness);
    surface.reflectance = fields.number("reflectance", rule::share, surface.reflectance);
    if (fields.optional("reflectance") != nullptr) surface.tint.reset();
    return surface;
}

Surface read_surface(Fields& fields, const Surface& fallback) {
    Surface surface = read_opaque_surface(fields, fallback);
    surface.glass = fields.flag("glass", surface.glass);
    return surface;
}

/// Tools change the case of names, and number their copies.
bool name_matches(const std::string& pattern, const std::string& name) {
    const std::string wanted = lower_case(pattern);
    return wanted == lower_case(name) || matches_wildcards(wanted, lower_case(name));
}

[[noreturn]] void refuse_unmatched(const Value& entry, const Mesh& mesh) {
    std::set<std::string> distinct;
    for (const MeshPart& part : mesh.parts) {
        distinct.insert({part.name, mesh.materials[part.material].name});
    }
    distinct.erase("");
    std::vector<std::string> names(distinct.begin(), distinct.end());
    constexpr std::size_t most_listed = 40;
    if (const std::string match = closest_match(entry.key, names); names.size() > most_listed) {
        names.resize(most_listed);
        if (!match.empty()) names.push_back(match);
        names.emplace_back("and more, which `simrob inspect` lists");
    }
    throw InputError(entry.location, "surfaces: " + unknown_name("object or material", entry.key, names));
}

void apply_named_surface(const Value& entry, Object& object) {
    const Mesh& mesh = *object.geom.mesh;
    Fields fields(entry);
    bool is_used = false;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const MeshPart& part = mesh.parts[i];
        if (!name_matches(entry.key, part.name) && !name_matches(entry.key, mesh.materials[part.material].name))
            continue;
        object.part_surfaces[i] = read_surface(fields, object.part_surfaces[i]);
        is_used = true;
    }
    if (!is_used) refuse_unmatched(entry, mesh);
    fields.finish();
}

}  // namespace

Surface read_ground_surface(Fields& fields, const std::optional<Colour>& colour) {
    Surface surface{road_friction};
    if (colour) surface.reflectance = reflectance_of(*colour);
    return read_opaque_surface(fields, surface);
}

void read_surfaces(Fields& fields, Object& object) {
    const Geom& geom = object.geom;
    Surface fallback{object.mass > 0 ? crate_friction : road_friction};
    if (geom.colour) fallback.reflectance = reflectance_of(*geom.colour);
    object.surface = read_surface(fields, fallback);

    const Value& named = fields.section("surfaces");
    if (!named.is_null() && !named.is_map())
        named.fail_expecting("names with their keys, as in {window: {glass: true}}");
    if (!geom.mesh) {
        if (!named.is_null()) named.fail("only a mesh has named surfaces; put the keys on the object itself");
        return;
    }
    const std::vector<Material> materials = geom.painted(geom.mesh->materials);
    for (const MeshPart& part : geom.mesh->parts) {
        Surface& surface = object.part_surfaces.emplace_back(object.surface);
        if (fields.mapping().find("reflectance") == nullptr) {
            surface.reflectance = std::clamp(reflectance_of(materials[part.material].diffuse), 0.0, 1.0);
            surface.tint = materials[part.material].diffuse;
        }
    }
    for (const Value& entry : named.children) {
        apply_named_surface(entry, object);
    }
}

void load_textures(World& world, AssetCache& assets) {
    for (Object& object : world.objects) {
        for (std::size_t i = 0; i < object.part_surfaces.size(); ++i) {
            const Mesh& mesh = *object.geom.mesh;
            Surface& surface = object.part_surfaces[i];
            if (surface.tint) surface.texture = assets.texture(mesh.materials[mesh.parts[i].material]);
        }
    }
}

Textures textures_of(const Scenario& scenario, AssetCache& assets) {
    Textures textures;
    std::set<const Mesh*> done{nullptr};
    const auto add = [&](const Geom& geom) {
        if (!done.insert(geom.mesh.get()).second) return;
        for (const Material& material : geom.mesh->materials) {
            textures[material.texture_key()] = assets.texture(material);
        }
    };
    for (const Object& object : scenario.world.objects) {
        std::ranges::for_each(object.looks.value_or(std::vector{object.geom}), add);
    }
    for (const RobotEntry& robot : scenario.robots) {
        add({.mesh = robot.description.wheel_mesh});
        std::ranges::for_each(robot.description.body_looks, add);
        std::ranges::for_each(robot.description.looks, add, &Look::geom);
        for (const LimbDescription& limb : robot.description.limbs) {
            std::ranges::for_each(limb.body_looks, add);
        }
    }
    return textures;
}

PaintedLine read_painted_line(const Value& item) {
    Fields fields(item);
    fields.optional("name");
    PaintedLine line;
    const Value& points = fields.required("points");
    for (const Value& point : points.as_list()) {
        line.points.push_back(read_point(point));
    }
    if (line.points.size() < 2) points.fail("a line needs at least two points; add one");
    if (fields.flag("closed", false)) line.points.push_back(line.points.front());
    line.width = fields.number("width", rule::length.between(1e-4, 100), 0.02);
    line.colour = read_colour(fields).value_or(Colour{0.05F, 0.05F, 0.05F});
    line.reflectance = fields.number("reflectance", rule::share, reflectance_of(line.colour));
    fields.finish();
    return line;
}

}  // namespace simrob::host
