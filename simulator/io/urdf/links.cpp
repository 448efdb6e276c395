#include "io/urdf/links.hpp"

namespace simrob::host {

Bounds bounds_of(const UrdfLink& link) {
    Bounds bounds;
    for (const UrdfSolid& solid : link.collisions.empty() ? link.visuals : link.collisions) {
        bounds.extend(solid.envelope(link.pose).bounds());
    }
    return bounds;
}

Bounds bounds_of(std::span<const UrdfLink> links) {
    Bounds bounds;
    for (const UrdfLink& link : links) {
        bounds.extend(bounds_of(link));
    }
    return bounds;
}

std::vector<bool> hanging_from(const std::vector<UrdfLink>& links, std::size_t top) {
    std::vector<bool> hangs(links.size());
    for (std::size_t link = top; link < links.size(); ++link) {
        hangs[link] = link == top || hangs[links[link].parent.value_or(0)];
    }
    return hangs;
}

bool is_named(const UrdfLink& link, std::string_view word) {
    return lower_case(link.name).find(word) != std::string::npos;
}

bool has_volume(const Geom& geom, const Location& location) {
    const Vec3 half_size = geom.envelope().shape.half_size;
    if (half_size.minCoeff() < 0) throw InputError(location, "a shape here has a negative size; correct it");
    if (half_size.maxCoeff() > rule::length.most)
        throw InputError(location, "a shape here is larger than the limit of 1000 km; correct its size or scale");
    return half_size.minCoeff() >= 5e-5 && (!geom.mesh || geom.mesh_scale.cwiseAbs().minCoeff() > 0);
}

std::optional<UpAxis> urdf_up_axis(const std::filesystem::path& mesh_file) {
    const std::string format = lower_case(mesh_file.extension().string());
    return format == ".gltf" || format == ".glb" ? std::nullopt : std::optional(UpAxis::z);
}

}  // namespace simrob::host
