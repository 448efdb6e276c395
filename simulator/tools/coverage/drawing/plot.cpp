#include "tools/coverage/drawing/plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/triangle.hpp"
#include "tools/coverage/phrases.hpp"

namespace simrob::host::coverage {

Vec2 Plot::pixel(const Vec2& place) const {
    const Vec2 shares = (place - shown.min()).cwiseQuotient(shown.sizes());
    return {left + shares.x() * width, bottom() - shares.y() * height};
}

Outline Plot::pixels(Outline places) const {
    for (Vec2& place : places) {
        place = pixel(place);
    }
    return places;
}

Outline Plot::clipped_pixels(const Outline& places) const {
    Polygon polygon;
    for (const Vec2& place : places) {
        polygon.emplace_back(place.x(), place.y(), 0);
    }
    for (int axis = 0; axis < 2; ++axis) {
        polygon = clip(polygon, {Vec3::Unit(axis), shown.max()[axis]});
        polygon = clip(polygon, {-Vec3::Unit(axis), -shown.min()[axis]});
    }
    Outline kept;
    for (const Vec3& corner : polygon) {
        kept.push_back(pixel(corner.head<2>()));
    }
    return kept;
}

void Plot::draw_axes(Panel& panel, std::string_view across, std::string_view up) const {
    for (const double tick : ticks_between(shown.min().x(), shown.max().x(), 10)) {
        const double x = pixel({tick, 0}).x();
        panel.line({x, top}, {x, bottom()}, ink::grid);
        panel.text({x, bottom() + skirt + 13}, rounded(tick), ink::faint_text, Align::middle);
    }
    for (const double tick : ticks_between(shown.min().y(), shown.max().y(), height < width / 2 ? 4 : 10)) {
        const double y = pixel({0, tick}).y();
        panel.line({left, y}, {left + width, y}, ink::grid);
        panel.text({left - 4, y + 4}, rounded(tick), ink::faint_text, Align::end);
    }
    panel.box({left, top}, {width, height}, ink::rule);
    panel.text({left + width / 2, bottom() + skirt + 27}, across, ink::faint_text, Align::middle);
    const Vec2 beside(panel_margin + 5, top + height / 2);
    const std::string upright =
        fmt::format(R"svg({} transform="rotate(-90 {:.1f} {:.1f})")svg", ink::faint_text, beside.x(), beside.y());
    panel.text(beside, up, upright, Align::middle);
    panel.height = bottom() + skirt + 30;
}

void Plot::draw_robot(Panel& panel, const RobotModel& robot, const Vec3& origin, const Vec3& right,
                      const Vec3& up) const {
    std::vector<PlacedShape> solids;
    for (const Link& link : robot.links) {
        for (const PlacedShape& part : link.shapes) {
            solids.push_back({part.shape, Pose{-origin} * link.rest * part.pose});
        }
    }
    const Vec3 to_viewer = right.cross(up);
    std::ranges::stable_sort(solids, {}, [&](const PlacedShape& solid) { return solid.pose.position.dot(to_viewer); });
    for (const PlacedShape& solid : solids) {
        panel.fill(std::array{clipped_pixels(silhouette_of(solid, right, up))}, ink::robot);
    }
}

}  // namespace simrob::host::coverage
