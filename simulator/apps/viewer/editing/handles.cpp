#include "apps/viewer/editing/handles.hpp"

#include <algorithm>

namespace simrob::host::viewer {

std::vector<Handle> handles_of(const Situation& situation, Entity entity, const Vec3& eye, double reach) {
    const Bounds extent = situation.extent_of(entity);
    const Pose pose = situation.pose_of(entity);
    const Vec3 middle = pose.to_parent(extent.center());
    const Vec3 sight = (middle - eye).normalized();
    const double least_gap = 2 * reach * (middle - eye).norm();  // m, across the line of sight
    // The share of a length along an axis that is seen.
    const auto seen_share = [&](int axis) { return sight.cross(pose.rotation.col(axis)).norm(); };
    const auto on_axis = [&](int axis, double gaps, double beyond) -> Vec3 {
        const double gap = least_gap / std::max(seen_share(axis), 0.3);
        const double face = std::max(extent.sizes()[axis] / 2, gap);
        return middle + (face + std::max(beyond, gaps * gap)) * pose.rotation.col(axis);
    };

    constexpr double least_share = 0.65;  // more than any upright axis has in a view from straight above
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3 && !entity.is_robot(); ++axis) {
        if (seen_share(axis) >= (axis == 2 ? least_share : least_share / 2))
            handles.push_back({static_cast<Grip>(axis), on_axis(axis, 0, 0)});
    }
    handles.push_back({Grip::turn, on_axis(0, 1, std::min(0.5 * extent.sizes().maxCoeff(), 1.0))});
    std::erase_if(handles,
                  [&](const Handle& handle) { return sight.cross(handle.position - middle).norm() < least_gap / 2; });
    return handles;
}

std::optional<Handle> handle_under(const Pointer& pointer, const Situation& situation, Entity entity) {
    const std::vector<Handle> handles = handles_of(situation, entity, pointer.eye(), View::height_at(pointer.reach));
    const auto nearest =
        std::ranges::min_element(handles, {}, [&](const Handle& handle) { return pointer.gap_to(handle.position); });
    return nearest != handles.end() && pointer.is_on(nearest->position) ? std::optional(*nearest) : std::nullopt;
}

void sketch_handles(Sketch& sketch, const Situation& situation, Entity entity) {
    constexpr std::array<Colour, 4> colours{{{1, 0.35F, 0.3F}, {0.4F, 0.9F, 0.4F}, {0.4F, 0.65F, 1}, picked_colour}};
    constexpr std::array meanings{"Drag to resize along x", "Drag to resize along y", "Drag to change the height",
                                  "Drag to turn"};
    const Vec3 middle = situation.pose_of(entity).to_parent(situation.extent_of(entity).center());
    const double reach = handle_reach / sketch.pixels_per_metre(sketch.eye() + Vec3::UnitX());
    const std::vector<Handle> handles = handles_of(situation, entity, sketch.eye(), reach);
    for (const Handle& handle : handles) {
        if (handle.grip == Grip::turn) sketch.line({middle, {picked_colour}}, {handle.position, {picked_colour}}, 2);
    }
    for (const Handle& handle : handles) {
        const auto index = static_cast<std::size_t>(handle.grip);
        sketch.label(meanings.at(index), colours.at(index));
        sketch_handle(sketch, handle.position, colours.at(index), handle.grip == Grip::turn ? 13 : 11);
    }
}

}  // namespace simrob::host::viewer
