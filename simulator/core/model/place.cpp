#include "core/model/place.hpp"

#include <algorithm>
#include <numeric>

namespace simrob::host {

std::pair<double, double> Place::foot_levels() const {
    constexpr double under = 0.3;  // m
    return height ? std::pair(level - under, level + *height - under) : std::pair(-infinity, infinity);
}

bool Place::contains(const Vec2& point, double margin) const {
    bool is_inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
        const Vec2 offset = point - outline[i];
        const double along = std::clamp(offset.dot(side) / std::max(side.squaredNorm(), 1e-18), 0.0, 1.0);
        if ((offset - along * side).norm() <= margin + 1e-9) return true;
        const bool spans_it = (offset.y() < 0) != (offset.y() < side.y());
        if (spans_it && offset.x() < offset.y() / side.y() * side.x()) is_inside = !is_inside;
    }
    return is_inside;
}

bool Place::surrounds(const Vec2& point, double distance) const {
    return std::ranges::all_of(std::array{Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)},
                               [&](const Vec2& way) { return contains(point + distance * way); });
}

Eigen::AlignedBox2d Place::bounds() const {
    Eigen::AlignedBox2d box;
    for (const Vec2& corner : outline) {
        box.extend(corner);
    }
    return box;
}

double Place::area() const {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return std::abs(twice) / 2;
}

bool Place::keeps_open_at(double clock) const {
    return hours.empty() || std::ranges::any_of(hours, [&](const DailySpan& span) { return span.contains(clock); });
}

bool is_within(std::span<const Place> places, PlaceId inner, PlaceId outer) {
    for (; inner != no_place; inner = places[inner].parent) {
        if (inner == outer) return true;
    }
    return false;
}

std::vector<PlaceId> largest_first(std::span<const Place> places) {
    std::vector<std::pair<double, double>> sizes(places.size());
    std::ranges::transform(places, sizes.begin(),
                           [](const Place& place) { return std::pair(place.area(), place.height.value_or(infinity)); });
    std::vector<PlaceId> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](PlaceId id) { return sizes[id]; });
    return order;
}

void nest(std::span<Place> places) {
    constexpr double rounding = 0.01;  // m; a mesh's corners are in single precision
    const std::vector<PlaceId> order = largest_first(places);
    std::vector<Eigen::AlignedBox2d> boxes(places.size());
    std::ranges::transform(places, boxes.begin(), &Place::bounds);
    for (auto inner = order.begin(); inner != order.end(); ++inner) {
        const auto [lowest, highest] = places[*inner].foot_levels();
        const auto holds_it = [&](PlaceId outer) {
            return boxes[outer].intersects(boxes[*inner]) && places[outer].foot_levels().first <= lowest + rounding &&
                   places[outer].foot_levels().second >= highest - rounding &&
                   std::ranges::all_of(places[*inner].outline,
                                       [&](const Vec2& corner) { return places[outer].contains(corner, rounding); });
        };
        const auto smallest = std::find_if(std::reverse_iterator(inner), order.rend(), holds_it);
        places[*inner].parent = smallest != order.rend() ? *smallest : no_place;
    }
}

}  // namespace simrob::host
