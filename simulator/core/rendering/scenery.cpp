#include "core/rendering/scenery.hpp"

#include <algorithm>

#include "core/rendering/appearance.hpp"
#include "core/rendering/figure_meshes.hpp"
#include "core/rendering/rendering.hpp"

namespace simrob::host {
namespace {

void let_pass(const RTCFilterFunctionNArguments* arguments) {
    std::fill_n(arguments->valid, arguments->N, 0);
}

void attach_triangles(TracedMesh& traced, TracedMesh::Opacity opacity, RTCDevice device) {
    const std::vector<TracedMesh::Place>& places = traced.places.at(opacity);
    if (places.empty()) return;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* vertices = static_cast<float*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 3 * sizeof(float), 3 * places.size()));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                   3 * sizeof(unsigned), places.size()));
    if (vertices == nullptr || indices == nullptr) throw std::bad_alloc();
    unsigned next = 0;
    for (const auto& [number, triangle] : places) {
        const MeshPart& part = traced.mesh->parts[number];
        for (const std::uint32_t corner : part.triangles[triangle]) {
            vertices = std::ranges::copy(part.vertices[corner].position, vertices).out;
            *indices++ = next++;
        }
    }
    if (opacity == TracedMesh::clear) rtcSetGeometryOccludedFilterFunction(geometry, let_pass);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(traced.tree.get(), geometry, opacity);
    rtcReleaseGeometry(geometry);
}

std::shared_ptr<const TracedMesh> trace_mesh(const Geom& geom, const std::vector<bool>& is_clear, RTCDevice device) {
    auto traced = std::make_shared<TracedMesh>(TracedMesh{geom.mesh, &mesh_of(geom)});
    for (std::uint32_t part = 0; part < is_clear.size(); ++part) {
        for (std::uint32_t triangle = 0; triangle < traced->mesh->parts[part].triangles.size(); ++triangle) {
            traced->places.at(is_clear[part] ? TracedMesh::clear : TracedMesh::opaque).push_back({part, triangle});
        }
    }
    traced->tree.reset(rtcNewScene(device));
    attach_triangles(*traced, TracedMesh::opaque, device);
    attach_triangles(*traced, TracedMesh::clear, device);
    embree::commit(device, traced->tree.get());
    return traced;
}

Rgb as_rgb(const Colour& colour) {
    return {colour[0], colour[1], colour[2], 0};
}

Visual placed(const TracedMesh& mesh, std::vector<Paint> paints, const Geom& geom) {
    const PlacedShape envelope = geom.envelope();
    return {&mesh, std::move(paints), geom.pose, scale_of(geom), {envelope.shape, geom.pose * envelope.pose}};
}

}  // namespace

Scenery::Scenery(const World& world, const std::vector<RobotModel>& robots, const Textures& textures,
                 const std::string& instruction_set, const Scenery* earlier)
    : device(embree::device_for(instruction_set)), lighting(world) {
    const Sources sources{textures, earlier != nullptr && earlier->device == device ? earlier : nullptr};
    for (const Shape& shape : {Shape::box(Vec3::Ones()), Shape::cylinder(1, 1), Shape::sphere(1)}) {
        make_visual({.shape = shape}, {Material()}, {}, sources);  // for visual_of_shape
    }
    for (const FigureMeshes::Part& part : figure_meshes(FigureDetail::fine).all()) {
        make_visual({.mesh = part}, part->materials, {}, sources);  // likewise
    }
    add_fixed(world, sources);
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (world.objects[i].moves()) moving[i] = visuals_of(world.objects[i], sources);
    }
    for (const RobotModel& robot : robots) {
        std::vector<std::vector<Visual>>& own = links.emplace_back();
        for (const Link& link : robot.links) {
            std::ranges::transform(link.looks, std::back_inserter(own.emplace_back()), [&](const Geom& look) {
                return make_visual(look, materials_of(look, default_robot_colour), {}, sources);
            });
        }
    }
}

/// Each picture has a tree of the visuals in sight, so the many small ones of a world are joined into one.
void Scenery::add_fixed(const World& world, const Sources& sources) {
    constexpr std::size_t most_joined = 200;  // triangles
    std::vector<Geom> small;
    Bounds bounds;
    for (const Object& object : world.objects) {
        if (object.moves()) continue;
        if (!object.looks && mesh_of(object.geom).triangle_count() <= most_joined &&
            std::ranges::none_of(glass_parts(object), std::identity())) {
            Geom& geom = small.emplace_back(object.geom);
            if (!geom.mesh && !geom.colour) geom.colour = default_colour(object);
            bounds.extend(geom.pose.position);
            continue;
        }
        for (Visual& visual : visuals_of(object, sources)) {
            visual.pose = object.geom.pose * visual.pose;
            visual.envelope.pose = object.geom.pose * visual.envelope.pose;
            fixed.push_back(std::move(visual));
        }
    }
    for (std::size_t i = 0; i < world.lines.size(); ++i) {
        PaintedLine line = world.lines[i];
        const Vec3 start = line.points.front();
        std::ranges::for_each(line.points, [&](Vec3& point) { point -= start; });
        small.push_back({.pose = {start}, .mesh = std::make_shared<const Mesh>(mesh_of(line, i))});
        bounds.extend(start);
    }
    if (small.empty()) return;
    for (Geom& geom : small) {
        geom.pose.position -= bounds.center();  // since a mesh is in single precision
    }
    const Geom joined{.pose = {bounds.center()}, .mesh = std::make_shared<const Mesh>(merged(small))};
    fixed.push_back(make_visual(joined, joined.mesh->materials, {}, sources));
}

/// In its own frame.
std::vector<Visual> Scenery::visuals_of(const Object& object, const Sources& sources) {
    Geom own = object.geom;
    own.pose = {};
    std::vector<Visual> visuals;
    std::ranges::transform(object.looks.value_or(std::vector{own}), std::back_inserter(visuals), [&](const Geom& look) {
        return make_visual(look, materials_of(look, default_colour(object)),
                           object.looks ? std::vector<bool>() : glass_parts(object), sources);
    });
    return visuals;
}

const MipMap* Scenery::mip_map_of(const Material& material, const Sources& sources) {
    const auto image = sources.textures.find(material.texture_key());
    if (image == sources.textures.end() || !image->second) return nullptr;
    std::shared_ptr<const MipMap>& mip_map = mip_maps_[image->second];
    if (!mip_map && sources.earlier != nullptr && sources.earlier->mip_maps_.contains(image->second))
        mip_map = sources.earlier->mip_maps_.at(image->second);
    if (!mip_map) mip_map = std::make_shared<const MipMap>(*image->second);
    return mip_map.get();
}

Visual Scenery::make_visual(const Geom& geom, const std::vector<Material>& materials, const std::vector<bool>& glass,
                            const Sources& sources) {
    const Mesh& mesh = mesh_of(geom);
    MeshKey key{&mesh, {}};
    std::vector<Paint> paints;
    paints.reserve(mesh.parts.size());
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const Material& own = materials[mesh.parts[i].material];
        const Material material = !glass.empty() && glass[i] ? as_glass(own) : own;
        key.second.push_back(lets_light_through(material));
        paints.push_back({as_rgb(material.diffuse), material.opacity, mip_map_of(material, sources)});
    }
    std::shared_ptr<const TracedMesh>& traced = meshes_[key];
    if (!traced && sources.earlier != nullptr && sources.earlier->meshes_.contains(key))
        traced = sources.earlier->meshes_.at(key);
    if (!traced) traced = trace_mesh(geom, key.second, device);
    return placed(*traced, std::move(paints), geom);
}

Visual Scenery::visual_of_shape(const Geom& geom, bool glows) const {
    return placed(*meshes_.at({&mesh_of(geom), {false}}),
                  {{.colour = as_rgb(geom.colour.value_or(Colour())), .glows = glows}}, geom);
}

std::shared_ptr<const Scenery> make_scenery(const Model& model, const Textures& textures, const Model* earlier) {
    return std::make_shared<const Scenery>(model.scenario.world, *model.robots, textures,
                                           model.scenario.instruction_set,
                                           earlier != nullptr ? earlier->scenery.get() : nullptr);
}

}  // namespace simrob::host
