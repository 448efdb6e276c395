#include "io/scenario/stairs_reader.hpp"

#include <fmt/format.h>

#include "core/model/shape_mesh.hpp"

namespace simrob::host {
namespace {

/// It is open underneath, so that flights can stand one above another.
Mesh mesh_of_stairs(const Vec3& size) {
    constexpr double highest_step = 0.18;  // m
    const int count = static_cast<int>(std::ceil(size.z() / highest_step - 1e-9));
    const Vec3 step(size.x() / count, size.y(), size.z() / count);
    std::vector<Geom> steps;
    for (int i = 0; i < count; ++i) {
        const double thickness = (i == 0 ? 1 : 2) * step.z();
        steps.push_back({.pose = {{(i + 0.5) * step.x(), 0, (i + 1) * step.z() - thickness / 2}},
                         .shape = Shape::box({step.x(), step.y(), thickness}),
                         .colour = Colour{0.72F, 0.7F, 0.66F}});
    }
    Mesh mesh = merged(steps);
    mesh.materials.resize(1);
    for (MeshPart& part : mesh.parts) {
        part.material = 0;
    }
    return mesh;
}

}  // namespace

bool read_stairs_object(Fields& fields, AssetCache& assets, Object& object) {
    constexpr double least_run = 1.1;  // for each metre of rise
    const Value* stairs = fields.optional("stairs");
    if (stairs == nullptr) return false;
    const Vec3 size(read_numbers(*stairs, 3, rule::length.between(0.1, 100), "[length, width, rise]").data());
    if (size.x() < least_run * size.z())
        stairs->fail(
            fmt::format("these stairs are too steep; make them at least {:.1f} m long", least_run * size.z() + 0.05));
    object.geom.mesh = assets.made_mesh(fmt::format("stairs {} {} {}", size.x(), size.y(), size.z()),
                                        [&] { return mesh_of_stairs(size); });
    return true;
}

}  // namespace simrob::host
