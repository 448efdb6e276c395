// The surface that people walk on: where its places and walls are, and what is joined to what.
#pragma once

#include <DetourNavMeshQuery.h>

#include <unordered_map>

#include "core/geometry/model.hpp"
#include "core/model/random.hpp"
#include "core/people/navmesh.hpp"
#include "core/people/script.hpp"

namespace simrob::host {

/// Names the square metre that a point lies in.
inline std::uint64_t square_key(const Vec2& point) {
    const auto half = [](double coordinate) -> std::uint64_t {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(coordinate + 1e9));
    };
    return half(point.x()) << 32U | half(point.y());
}

/// A point of the surface.
struct Spot {
    Vec3 position = Vec3::Zero();
    dtPolyRef polygon = 0;
};

/// An edge that nobody's centre passes.
struct Wall {
    Vec2 from;
    Vec2 to;
    double level = 0;

    Vec2 nearest_to(const Vec2& point) const {
        const Vec2 side = to - from;
        return from + side * std::clamp((point - from).dot(side) / side.squaredNorm(), 0.0, 1.0);
    }
};

/// A short move over the surface.
struct Stride {
    Spot end;
    bool is_deflected = false;
    std::array<dtPolyRef, 12> visited{};
    int visited_count = 0;
};

class Walkable {
public:
    /// Walls are known this far from a point. Metres.
    static constexpr double wall_reach = 0.6;

    /// `costs` has one for each place, and is kept up to date. It and `model` must outlive this.
    Walkable(const Model& model, const Navmesh& navmesh, std::vector<double>& costs);

    const Navmesh& navmesh() const { return navmesh_; }
    const dtNavMeshQuery& query() const { return *query_; }
    /// For one kind of user, or for `all_users`; with the costs that were last set.
    const dtQueryFilter* filter_for(Users user) const;

    /// The nearest that is no farther to the side than `within`.
    std::optional<Spot> locate(const Vec3& point, Users user, double within) const;
    /// Where someone who makes for a point ends up, sliding along walls and the polygons that are `shut`.
    Stride stride(const Spot& from, const Vec2& to, Users user, std::span<const dtPolyRef> shut);
    bool stays_in_polygon(const Spot& from, const Vec2& offset) const;
    /// The true height of the floor there, which the polygons only come near.
    double floor_height(const Spot& spot) const;
    PlaceId place_at(dtPolyRef polygon) const;
    std::span<const Wall> walls_near(const Vec2& point) const;

    // Of one polygon.
    std::vector<dtPolyRef> neighbours_of(dtPolyRef polygon) const;
    bool admits(dtPolyRef polygon, Users user) const;
    Spot middle_of(dtPolyRef polygon) const;
    Spot nearest_in(dtPolyRef polygon, const Vec3& point) const;
    double area_of(dtPolyRef polygon) const;
    bool is_level(dtPolyRef polygon) const;
    /// Null unless it stands for a ride in a lift.
    const LiftLink* link_at(dtPolyRef polygon) const;

    /// Those that stand for rides in lifts.
    std::span<const dtPolyRef> links() const { return links_; }
    /// No way leads through one from then on.
    void close_lifts();

    /// The same for two polygons exactly if `user` can walk from one to the other.
    std::uint32_t region_of(dtPolyRef polygon, Users user);
    /// The regions that reach into a place, the largest first.
    std::vector<std::uint32_t> regions_in(PlaceId place, Users user);
    /// Outside the places that it holds, if any of it is.
    std::optional<Spot> random_spot(PlaceId place, std::uint32_t region, Users user, RandomStream& chance);

    /// How many metres elsewhere a metre of a place is worth, for the next search. It is rounded to steps of 15%.
    void set_cost(PlaceId place, double cost);

    void append_polygons_under(const Bounds& box, Users user, std::vector<dtPolyRef>& found) const;
    using Areas = std::map<dtPolyRef, unsigned char>;
    /// Makes them a last resort, until what it returns is restored.
    Areas block(std::span<const dtPolyRef> polygons);
    void restore(const Areas& areas);

private:
    std::vector<Vec3> corners_of(dtPolyRef polygon) const;
    Users users_of(dtPolyRef polygon) const;
    void apply_cost(PlaceId place);
    void note_walls(dtPolyRef polygon);
    void flood(dtPolyRef seed, Users user);
    std::vector<dtPolyRef> polygons_for_staying(PlaceId place, std::uint32_t region, Users user);

    const StaticGeometry& geometry_;
    std::span<const Place> places_;
    const Script& script_;
    Navmesh navmesh_;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> query_{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    std::array<dtQueryFilter, most_profiles + 2> filters_;  ///< by the number of the user's bit, and last for all
    std::vector<dtPolyRef> links_;
    std::vector<std::vector<dtPolyRef>> own_polygons_;  ///< of each place
    std::vector<std::vector<dtPolyRef>> all_polygons_;  ///< with those of the places in it
    std::vector<double>& costs_;
    std::unordered_map<std::uint64_t, std::vector<Wall>> walls_;  ///< by square metre
    std::map<Users, std::unordered_map<dtPolyRef, std::uint32_t>> regions_;
    std::vector<std::size_t> region_sizes_;  ///< in polygons
};

}  // namespace simrob::host
