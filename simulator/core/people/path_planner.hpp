// Sends a person to a point or a place, by the way that suits them best.
#pragma once

#include "core/people/crowd.hpp"

namespace simrob::host {

/// A point may be this far off the walkable surface, as one beside a wall is. Metres.
inline constexpr double point_tolerance = 0.5;

class PathPlanner {
public:
    /// All must outlive it.
    PathPlanner(const Scenario& scenario, Walkable& surface, const PlaceAccess& access, Crowd& crowd);

    // Each is false, and changes nothing, if there is no way.
    bool send_to(std::size_t person, const Spot& spot, double within);
    bool send_to(std::size_t person, const Vec3& point, double tolerance = point_tolerance);
    /// To a free spot in it.
    bool send_to(std::size_t person, PlaceId place, RandomStream& chance);

    void find_new_way(std::size_t person);

    /// How long they would take to get there; infinity if they cannot.
    double time_to(std::size_t person, const Vec3& point);

private:
    void weigh_places(std::size_t person);
    double elbow_room_at(const Spot& spot, PlaceId place) const;

    const Script& script_;
    std::span<const Place> places_;
    Walkable& surface_;
    const PlaceAccess& access_;
    Crowd& crowd_;

    struct RouteCosts {
        std::vector<double> costs;  ///< of each place when it is empty
        double of_crowds = 0;
    };
    std::vector<RouteCosts> route_costs_;  ///< of those without a profile, and then of each
    std::vector<double> areas_;
};

}  // namespace simrob::host
