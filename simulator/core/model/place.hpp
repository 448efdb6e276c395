// A named part of the world, as seen from above.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/math.hpp"
#include "core/model/time_of_day.hpp"

namespace simrob::host {

/// An index into Population::places.
using PlaceId = std::uint32_t;
inline constexpr PlaceId no_place = UINT32_MAX;

struct Place {
    std::string name;
    std::string kind;
    std::vector<Vec2> outline;
    double level = 0;           ///< the height of its floor
    PlaceId parent = no_place;  ///< the smallest other place that holds all of it
    std::optional<int> capacity;
    std::vector<DailySpan> hours;  ///< empty if it never closes
    std::optional<double> height;  ///< above `level`; without one, it covers all floors

    /// Between which feet are in it. They begin a little under its floor, so that the next floor's are not.
    std::pair<double, double> foot_levels() const;
    bool covers(double foot_level) const {
        return foot_levels().first <= foot_level && foot_level < foot_levels().second;
    }

    /// A point on the outline, or within `margin` of it, is inside.
    bool contains(const Vec2& point, double margin = 0) const;
    /// Whether it also holds the points this far away along both axes.
    bool surrounds(const Vec2& point, double distance) const;
    Eigen::AlignedBox2d bounds() const;
    double area() const;
    bool keeps_open_at(double clock) const;
};

/// Whether `inner` is `outer`, or lies in it.
bool is_within(std::span<const Place> places, PlaceId inner, PlaceId outer);

/// Gives each its parent. Of two with the same outline, the earlier holds the later.
void nest(std::span<Place> places);

/// Their ids, each before all that it holds.
std::vector<PlaceId> largest_first(std::span<const Place> places);

}  // namespace simrob::host
