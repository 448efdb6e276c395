#include "core/people/walkable.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace simrob::host {
namespace {

double fan_area(const std::vector<Vec3>& corners, std::size_t last) {
    return std::abs(cross((corners[last - 1] - corners[0]).head<2>(), (corners[last] - corners[0]).head<2>())) / 2;
}

std::pair<const dtMeshTile*, const dtPoly*> look_up(const dtNavMesh& mesh, dtPolyRef polygon) {
    std::pair<const dtMeshTile*, const dtPoly*> found;
    mesh.getTileAndPolyByRefUnsafe(polygon, &found.first, &found.second);
    return found;
}

/// Most strides stay in their polygon, and this tells so in a tenth of the time that Detour takes.
bool is_inside(const dtNavMesh& mesh, dtPolyRef polygon, const DetourPoint& point) {
    const auto [tile, shape] = look_up(mesh, polygon);
    const float* last = tile->verts + std::size_t{3} * shape->verts[shape->vertCount - 1];
    for (const std::size_t vertex : std::span(shape->verts, shape->vertCount)) {
        const float* next = tile->verts + 3 * vertex;
        if ((next[0] - last[0]) * (point[2] - last[2]) - (next[2] - last[2]) * (point[0] - last[0]) >= 0) return false;
        last = next;
    }
    return true;
}

}  // namespace

Walkable::Walkable(const Model& model, const Navmesh& navmesh, std::vector<double>& costs)
    : geometry_(model.geometry),
      places_(model.scenario.world.population.places),
      script_(*model.scenario.script),
      navmesh_(navmesh.copy()),
      own_polygons_(places_.size()),
      all_polygons_(places_.size()),
      costs_(costs) {
    constexpr int most_search_nodes = 65535;
    if (dtStatusFailed(query_->init(navmesh_.polygons.get(), most_search_nodes)))
        throw SystemError("Detour could not start; free some memory");
    for (std::size_t bit = 0; bit < filters_.size(); ++bit) {
        filters_.at(bit).setIncludeFlags(bit <= most_profiles ? static_cast<Users>(1U << bit) : all_users);
        for (int area = 0; area < DT_MAX_AREAS; ++area) {
            filters_.at(bit).setAreaCost(area, static_cast<float>(std::pow(cost_step, area)));
        }
    }
    const dtNavMesh& mesh = *navmesh_.polygons;
    for (int tile = 0; tile < mesh.getMaxTiles(); ++tile) {
        for (unsigned index = 0; index < navmesh_.places[tile].size(); ++index) {
            const dtPolyRef polygon = mesh.getPolyRefBase(mesh.getTile(tile)) | index;
            const PlaceId place = place_at(polygon);
            navmesh_.polygons->setPolyFlags(polygon, users_of(polygon));
            if (place != no_place) own_polygons_[place].push_back(polygon);
            for (PlaceId holder = place; holder != no_place; holder = places_[holder].parent) {
                all_polygons_[holder].push_back(polygon);
            }
            link_at(polygon) != nullptr ? links_.push_back(polygon) : note_walls(polygon);
        }
    }
    for (PlaceId place = 0; place < places_.size(); ++place) {
        if (costs_[place] != 1) apply_cost(place);
    }
}

const dtQueryFilter* Walkable::filter_for(Users user) const {
    return user == all_users ? &filters_.back() : &filters_.at(std::countr_zero(user));
}

std::vector<Vec3> Walkable::corners_of(dtPolyRef polygon) const {
    const auto [tile, shape] = look_up(*navmesh_.polygons, polygon);
    std::vector<Vec3> corners;
    for (const std::size_t vertex : std::span(shape->verts, shape->vertCount)) {
        corners.push_back(navmesh_.from_detour(tile->verts + 3 * vertex));
    }
    return corners;
}

Users Walkable::users_of(dtPolyRef polygon) const {
    if (const LiftLink* link = link_at(polygon)) return script_.lifts[link->upwards.lift].users;
    return place_at(polygon) != no_place ? script_.places[place_at(polygon)].users : all_users;
}

std::vector<dtPolyRef> Walkable::neighbours_of(dtPolyRef polygon) const {
    const auto [tile, shape] = look_up(*navmesh_.polygons, polygon);
    std::vector<dtPolyRef> neighbours;
    for (unsigned link = shape->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
        neighbours.push_back(tile->links[link].ref);
    }
    return neighbours;
}

bool Walkable::admits(dtPolyRef polygon, Users user) const {
    return (look_up(*navmesh_.polygons, polygon).second->flags & user) != 0;
}

Spot Walkable::middle_of(dtPolyRef polygon) const {
    const std::vector<Vec3> corners = corners_of(polygon);
    return {std::accumulate(corners.begin(), corners.end(), Vec3(Vec3::Zero())) / static_cast<double>(corners.size()),
            polygon};
}

Spot Walkable::nearest_in(dtPolyRef polygon, const Vec3& point) const {
    DetourPoint nearest{};
    query_->closestPointOnPoly(polygon, navmesh_.to_detour(point).data(), nearest.data(), nullptr);
    return {navmesh_.from_detour(nearest.data()), polygon};
}

double Walkable::area_of(dtPolyRef polygon) const {
    const std::vector<Vec3> corners = corners_of(polygon);
    double area = 0;
    for (std::size_t last = 2; last < corners.size(); ++last) {
        area += fan_area(corners, last);
    }
    return area;
}

bool Walkable::is_level(dtPolyRef polygon) const {
    constexpr float kerb = 0.3F;  // m
    const auto [tile, shape] = look_up(*navmesh_.polygons, polygon);
    const float* heights = tile->verts + 1;
    const auto [lowest, highest] = std::ranges::minmax(std::span(shape->verts, shape->vertCount), {},
                                                       [&](std::size_t vertex) { return heights[3 * vertex]; });
    return heights[std::size_t{3} * highest] - heights[std::size_t{3} * lowest] < kerb;
}

const LiftLink* Walkable::link_at(dtPolyRef polygon) const {
    if (navmesh_.order.links.empty()) return nullptr;
    const dtOffMeshConnection* connection = navmesh_.polygons->getOffMeshConnectionByRef(polygon);
    return connection != nullptr ? &navmesh_.order.links[connection->userId] : nullptr;
}

void Walkable::close_lifts() {
    for (const dtPolyRef link : links_) {
        navmesh_.polygons->setPolyFlags(link, 0);
    }
}

void Walkable::note_walls(dtPolyRef polygon) {
    const std::vector<Vec3> corners = corners_of(polygon);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3& next = corners[(i + 1) % corners.size()];
        const Wall wall{corners[i].head<2>(), next.head<2>(), (corners[i].z() + next.z()) / 2};
        if (look_up(*navmesh_.polygons, polygon).second->neis[i] != 0 || wall.from == wall.to) continue;
        const Vec2 first = (wall.from.cwiseMin(wall.to).array() - wall_reach).floor() + 0.5;
        const Vec2 size = (wall.from.cwiseMax(wall.to) - first).array() + wall_reach + 0.5;
        for (int y = 0; y <= size.y(); ++y) {
            for (int x = 0; x <= size.x(); ++x) {
                const Vec2 middle = first + Vec2(x, y);
                if ((wall.nearest_to(middle) - middle).norm() < wall_reach + std::sqrt(0.5))
                    walls_[square_key(middle)].push_back(wall);
            }
        }
    }
}

std::span<const Wall> Walkable::walls_near(const Vec2& point) const {
    const auto found = walls_.find(square_key(point));
    return found != walls_.end() ? std::span(found->second) : std::span<const Wall>();
}

std::optional<Spot> Walkable::locate(const Vec3& point, Users user, double within) const {
    constexpr float any_height = 1000;
    const DetourPoint reach{static_cast<float>(within), any_height, static_cast<float>(within)};
    Spot spot;
    DetourPoint nearest{};
    query_->findNearestPoly(navmesh_.to_detour(point).data(), reach.data(), filter_for(user), &spot.polygon,
                            nearest.data());
    spot.position = navmesh_.from_detour(nearest.data());
    const double shift = (spot.position - point).head<2>().norm();
    if (spot.polygon == 0 || shift > within) return std::nullopt;
    if (shift < 1e-3) spot.position.head<2>() = point.head<2>();
    spot.position.z() = floor_height(spot);
    return spot;
}

Stride Walkable::stride(const Spot& from, const Vec2& to, Users user, std::span<const dtPolyRef> shut) {
    Stride stride{{{to.x(), to.y(), from.position.z()}, from.polygon}};
    const DetourPoint wanted = navmesh_.to_detour(stride.end.position);
    if (is_inside(*navmesh_.polygons, from.polygon, wanted)) return stride;
    DetourPoint reached{};
    for (const dtPolyRef polygon : shut) {
        navmesh_.polygons->setPolyFlags(polygon, 0);
    }
    query_->moveAlongSurface(from.polygon, navmesh_.to_detour(from.position).data(), wanted.data(), filter_for(user),
                             reached.data(), stride.visited.data(), &stride.visited_count,
                             static_cast<int>(stride.visited.size()));
    for (const dtPolyRef polygon : shut) {
        navmesh_.polygons->setPolyFlags(polygon, users_of(polygon));
    }
    if (stride.visited_count == 0) return {from, true};
    stride.end.polygon = stride.visited.at(stride.visited_count - 1);
    stride.is_deflected = reached != wanted;
    if (stride.is_deflected) stride.end.position.head<2>() = navmesh_.from_detour(reached.data()).head<2>();
    return stride;
}

bool Walkable::stays_in_polygon(const Spot& from, const Vec2& offset) const {
    return is_inside(*navmesh_.polygons, from.polygon,
                     navmesh_.to_detour(from.position + Vec3(offset.x(), offset.y(), 0)));
}

double Walkable::floor_height(const Spot& spot) const {
    constexpr double error = 0.6;  // m; on stairs and hills
    const Vec3 above(spot.position.x(), spot.position.y(),
                     nearest_in(spot.polygon, spot.position).position.z() + error);
    const double drop = geometry_.cast(above, -Vec3::UnitZ(), 2 * error);
    return above.z() - (drop < infinity ? drop : error);
}

PlaceId Walkable::place_at(dtPolyRef polygon) const {
    return navmesh_.places[navmesh_.polygons->decodePolyIdTile(polygon)][navmesh_.polygons->decodePolyIdPoly(polygon)];
}

void Walkable::flood(dtPolyRef seed, Users user) {
    auto& regions = regions_[user];
    const auto region = static_cast<std::uint32_t>(region_sizes_.size());
    std::size_t& size = region_sizes_.emplace_back();
    regions[seed] = region;
    if ((users_of(seed) & user) == 0) return;
    for (std::vector<dtPolyRef> open{seed}; !open.empty(); ++size) {
        const std::vector<dtPolyRef> neighbours = neighbours_of(open.back());
        open.pop_back();
        for (const dtPolyRef next : neighbours) {
            if ((users_of(next) & user) != 0 && regions.try_emplace(next, region).second) open.push_back(next);
        }
    }
}

std::uint32_t Walkable::region_of(dtPolyRef polygon, Users user) {
    auto& regions = regions_[user];
    if (!regions.contains(polygon)) flood(polygon, user);
    return regions.at(polygon);
}

std::vector<std::uint32_t> Walkable::regions_in(PlaceId place, Users user) {
    std::vector<std::uint32_t> regions;
    for (const dtPolyRef polygon : all_polygons_[place]) {
        if (admits(polygon, user)) regions.push_back(region_of(polygon, user));
    }
    std::ranges::sort(regions, std::greater(),
                      [&](std::uint32_t region) { return std::pair(region_sizes_[region], region); });
    regions.erase(std::unique(regions.begin(), regions.end()), regions.end());
    return regions;
}

std::vector<dtPolyRef> Walkable::polygons_for_staying(PlaceId place, std::uint32_t region, Users user) {
    std::vector<dtPolyRef> polygons;
    for (const auto* list : {&own_polygons_[place], &all_polygons_[place]}) {
        if (!polygons.empty()) break;
        std::ranges::copy_if(*list, std::back_inserter(polygons),
                             [&](dtPolyRef polygon) { return region_of(polygon, user) == region; });
    }
    return polygons;
}

std::optional<Spot> Walkable::random_spot(PlaceId place, std::uint32_t region, Users user, RandomStream& chance) {
    std::optional<Spot> spot;
    double area_so_far = 0;
    for (const dtPolyRef polygon : polygons_for_staying(place, region, user)) {
        const std::vector<Vec3> corners = corners_of(polygon);
        for (std::size_t last = 2; last < corners.size(); ++last) {
            area_so_far += fan_area(corners, last);
            if (chance.uniform() * area_so_far > fan_area(corners, last)) continue;
            const double outwards = std::sqrt(chance.uniform());
            const Vec3 on_edge = corners[last - 1] + chance.uniform() * (corners[last] - corners[last - 1]);
            spot = Spot{corners[0] + outwards * (on_edge - corners[0]), polygon};
        }
    }
    if (spot) spot->position.z() = floor_height(*spot);
    return spot;
}

void Walkable::append_polygons_under(const Bounds& box, Users user, std::vector<dtPolyRef>& found) const {
    const Eigen::Vector3f half = (box.sizes() / 2).cast<float>();
    std::array<dtPolyRef, 64> under{};
    int count = 0;
    query_->queryPolygons(navmesh_.to_detour(box.center()).data(),
                          DetourPoint{half.x(), half.z() + 0.5F, half.y()}.data(), filter_for(user), under.data(),
                          &count, static_cast<int>(under.size()));
    std::ranges::copy_if(std::span(under).first(count), std::back_inserter(found), [&](dtPolyRef polygon) {
        return (nearest_in(polygon, box.center()).position - box.center()).head<2>().norm() <=
               half.head<2>().maxCoeff();
    });
}

Walkable::Areas Walkable::block(std::span<const dtPolyRef> polygons) {
    Areas usual;
    for (const dtPolyRef polygon : polygons) {
        usual.try_emplace(polygon, look_up(*navmesh_.polygons, polygon).second->getArea());
        navmesh_.polygons->setPolyArea(polygon, DT_MAX_AREAS - 1);
    }
    return usual;
}

void Walkable::restore(const Areas& areas) {
    for (const auto& [polygon, area] : areas) {
        navmesh_.polygons->setPolyArea(polygon, area);
    }
}

void Walkable::set_cost(PlaceId place, double cost) {
    if (std::exchange(costs_[place], cost) != cost) apply_cost(place);
}

void Walkable::apply_cost(PlaceId place) {
    const unsigned char area = area_costing(costs_[place]);
    for (const dtPolyRef polygon : own_polygons_[place]) {
        navmesh_.polygons->setPolyArea(polygon, area);
    }
}

}  // namespace simrob::host
