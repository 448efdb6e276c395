#include "runtime/simulation/picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/rendering/rendering.hpp"
#include "io/scenario/surface_reader.hpp"

namespace simrob::host {
namespace {

Bounds bounds_of_all(const Model& model, const Snapshot& now) {
    Bounds all = model.scenario.world.bounds();
    for (std::size_t robot = 0; robot < now.robots.size(); ++robot) {
        all.extend(transformed((*model.robots)[robot].extent, now.robots[robot].links.front()));
    }
    return all.isEmpty() ? Bounds(Vec3::Zero(), Vec3::Ones()) : all;
}

/// The point to look at, and the metres to show across. All of the world, unless the first robot would be a speck.
std::pair<Vec3, double> framing(const Model& model, const Snapshot& now, const PictureSpec& spec) {
    const Bounds all = bounds_of_all(model, now);
    const double whole = 1.3 * std::max(all.sizes().x(), all.sizes().y() * spec.width / spec.height);
    const Vec3 middle(all.center().x(), all.center().y(), all.min().z());
    if (now.robots.empty()) return {middle, spec.span > 0 ? spec.span : whole};
    const double size = std::max(model.robots->front().extent.sizes().maxCoeff(), 0.01);
    if (spec.span == 0 && whole <= 40 * size) return {middle, std::max(whole, 4 * size)};
    return {now.robots.front().links.front().position, spec.span > 0 ? spec.span : 12 * size};
}

}  // namespace

Image trace_picture(const Model& model, const Snapshot& now, const PictureSpec& spec, AssetCache& assets) {
    constexpr int most_pixels = 4096;
    if (std::min(spec.width, spec.height) < 1 || std::max(spec.width, spec.height) > most_pixels ||
        !(spec.span >= 0 && spec.span <= 1e4))
        throw InputError(
            {}, fmt::format("a picture has from 1 to {} pixels on each side, and a span of up to 10 km", most_pixels));
    const auto [target, span] = framing(model, now, spec);
    double ceiling = infinity;
    Mat3 axes = rotation_from(pi / 2, 62 * degree);  // ahead, left and up
    if (!now.robots.empty()) {
        // A ceiling over the first robot is taken off. If a wall hides the robot, the view is from straight above.
        const Vec3 robot = now.robots.front().links.front().position + 0.01 * Vec3::UnitZ();
        const double headroom = model.geometry.cast(robot, Vec3::UnitZ(), 1e4);
        ceiling = robot.z() + 0.99 * headroom;
        const Vec3 to_eye = target - 2 * span * axes.col(0) - robot;
        const double in_view = to_eye.norm() * std::min(0.99 * headroom / std::abs(to_eye.z()), 1.0);
        if (model.geometry.cast(robot, to_eye.normalized(), in_view) < infinity) axes = rotation_from(pi / 2, pi / 2);
    }
    const std::shared_ptr<const Scenery> scenery = make_scenery(model, textures_of(model.scenario, assets), &model);
    const Lens lens = Lens::of(Intrinsics::pinhole(spec.width, spec.height, 2 * std::atan(0.25))).value_or(Lens());
    std::vector<float> colours(std::size_t{3} * spec.width * spec.height);
    render_colours({.world = model.scenario.world,
                    .scenery = *scenery,
                    .now = now,
                    .lens = lens,
                    .pose = {target - 2 * span * axes.col(0), axes},
                    .ceiling = ceiling,
                    .marks_metres = true},
                   colours);

    Image image{spec.width, spec.height};
    for (std::size_t i = 0; i < colours.size(); ++i) {
        image.pixels.push_back(static_cast<std::uint8_t>(std::lround(UINT8_MAX * std::clamp(colours[i], 0.0F, 1.0F))));
        if (i % 3 == 2) image.pixels.push_back(UINT8_MAX);
    }
    return image;
}

}  // namespace simrob::host
