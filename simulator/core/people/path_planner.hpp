// Sends a person to a point or a place, by the way that suits them best.
#pragma once

#include "core/people/cognition/cognition.hpp"

namespace simrob::host {

/// A point may be this far off the walkable surface, as one beside a wall is. Metres.
inline constexpr double point_tolerance = 0.5;

class PathPlanner {
public:
    /// All must outlive it.
    PathPlanner(const Scenario& scenario, Walkable& surface, const PlaceAccess& access, Crowd& crowd,
                const Cognition& cognition);

    // Each is false, and changes nothing, if there is no way.
    bool send_to(std::size_t person, const Spot& spot, double within, std::span<const dtPolyRef> blocked = {});
    // These two may take a bus.
    bool send_to(std::size_t person, const Vec3& point, double tolerance = point_tolerance);
    /// To a free seat in it, or else to a free spot.
    bool send_to(std::size_t person, PlaceId place, RandomStream& chance);

    /// The same way as someone who has a lift or a bus ahead.
    bool send_along(std::size_t person, std::size_t leader);

    void find_new_way(std::size_t person);

    /// The same for each call. Nothing if they cannot get there.
    std::optional<Spot> own_spot_in(std::size_t person, PlaceId place);
    /// The way that they would take, if there is one.
    std::optional<PathCorridor> way_to(std::size_t person, const Spot& spot, std::span<const dtPolyRef> blocked = {});
    /// How long they would take to get there; infinity if they cannot.
    double time_to(std::size_t person, const Vec3& point);

private:
    void weigh_lifts(std::size_t person);
    void weigh_places(std::size_t person);
    bool travel_to(std::size_t person, const Spot& spot, const SeatId& seat = {});
    bool send_to_seat(std::size_t person, PlaceId place, RandomStream& chance);
    std::optional<Leg> bus_towards(std::size_t person, const Vec2& goal) const;
    double elbow_room_at(const Spot& spot, PlaceId place) const;

    const Scenario& scenario_;
    const Script& script_;
    std::span<const Place> places_;
    Walkable& surface_;
    const PlaceAccess& access_;
    Crowd& crowd_;
    const Cognition& cognition_;

    struct RouteCosts {
        std::vector<double> costs;  ///< of each place when it is empty
        double of_crowds = 0;
    };
    std::vector<RouteCosts> route_costs_;  ///< of those without a profile, and then of each
    std::vector<double> areas_;
};

}  // namespace simrob::host
