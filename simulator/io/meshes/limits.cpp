#include "io/meshes/limits.hpp"

#include <fmt/format.h>

#include "core/model/mesh.hpp"

namespace simrob::host::meshes {

Refusal damaged(std::string_view symptom) {
    return Refusal{fmt::format("it is damaged or truncated: {}. Export it again", symptom)};
}

Refusal cut_short(std::string_view symptom) {
    return Refusal{fmt::format("it is truncated: {}. Export it again, or copy it again in full", symptom)};
}

Refusal not_finite(std::string_view place) {
    return Refusal{fmt::format("{} has a vertex that is not finite. Export it again without that vertex", place)};
}

Refusal too_far(std::string_view place, double distance) {
    return Refusal{
        fmt::format("{} has a vertex {:.3g} units from its origin, and the limit is 10 km. Export it again with the "
                    "origin near its middle, or without that vertex",
                    place, distance)};
}

Refusal without_triangles() {
    return Refusal{"it holds no triangles. Export it again with its faces; points and lines are not enough"};
}

void check_size(const SceneSize& size) {
    if (size.triangles > most_triangles) {
        throw Refusal(
            fmt::format("it has at least {} triangles, and the limit is {}. Simplify it, as with Blender's Decimate",
                        size.triangles, most_triangles));
    }
    if (size.objects > most_objects) {
        throw Refusal(fmt::format("it has at least {} objects, and the limit is {}. Join objects or delete some",
                                  size.objects, most_objects));
    }
}

}  // namespace simrob::host::meshes
