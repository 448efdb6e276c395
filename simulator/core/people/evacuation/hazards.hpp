// Fire, smoke or water: each spreads over the floor from one point at a steady speed, round walls and up stairs.
#pragma once

#include <functional>

#include "core/people/walkable.hpp"

namespace simrob::host {

/// One may start this far from any floor that people walk on, as in a cupboard. Metres.
inline constexpr double hazard_tolerance = 2;

/// All the floor that one can reach.
struct HazardSpread {
    struct Cell {
        Spot spot;
        double distance = 0;    ///< over the floor
        bool is_first = false;  ///< in its square, on its floor
    };

    std::vector<Cell> cells;  ///< the nearest first
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> by_square;

    /// Infinity if it never gets there.
    double distance_at(const Vec3& feet) const;
};

struct HazardsState {
    struct Running {
        double started = infinity;
        std::shared_ptr<const HazardSpread> spread;  ///< null until then
        std::size_t reached = 0;                     ///< of its cells
    };

    std::vector<Running> running;
    std::vector<std::array<float, 3>> covered;  ///< as PopulationState::hazard
};

class Hazards {
public:
    /// All must outlive it.
    Hazards(HazardsState& state, const Script& script, const Walkable& surface);

    std::size_t size() const { return scripts_.size(); }
    bool has_begun() const { return !state_.covered.empty(); }
    void start(std::size_t hazard, double time) {
        state_.running[hazard].started = std::min(state_.running[hazard].started, time);
    }
    void advance(double time);
    /// After the surface has been built anew.
    void start_over();

    /// Whether it had got there by `time`, or to within `margin`.
    bool covers(std::size_t hazard, const Vec3& feet, double time, double margin = 0) const;
    /// Of those that it had reached by `time`.
    void append_polygons(std::size_t hazard, double time, std::vector<dtPolyRef>& polygons) const;
    /// The nearest cell, or else one of a few others, that `is_in_view`.
    std::optional<Vec3> nearest_seen(std::size_t hazard, const Vec3& feet, double range,
                                     const std::function<bool(const Vec3&)>& is_in_view) const;

private:
    double radius_at(std::size_t hazard, double time) const {
        return (time - state_.running[hazard].started) * scripts_[hazard].speed;
    }

    HazardsState& state_;
    std::span<const HazardScript> scripts_;
    const Walkable& surface_;
};

}  // namespace simrob::host
