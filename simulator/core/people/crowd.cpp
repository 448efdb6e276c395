#include "core/people/crowd.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {
namespace {

constexpr double longest_shove = 0.1;  // m in one period

Vec2 limited(const Vec2& vector, double most) {
    return vector.squaredNorm() > most * most ? Vec2(vector * most / vector.norm()) : vector;
}

}  // namespace

CrowdState::CrowdState(const WorldState& world_state, const Walkable& surface, std::span<const Spot> spots)
    : traffic(list_traffic(world_state)) {
    for (std::uint32_t i = 0; i < spots.size(); ++i) {
        const PersonScript& script = world_state.scenario().script->people[i];
        const double radius = world_state.scenario().world.population.people[i].radius;
        walkers.push_back({.spot = spots[i],
                           .from = spots[i].position,
                           .facing = {std::cos(script.yaw), std::sin(script.yaw)},
                           .yaw = script.yaw,
                           .place = surface.place_at(spots[i].polygon),
                           .user = script.user()});
        seen.push_back({.position = spots[i].position.head<2>(),
                        .radius = static_cast<float>(radius),
                        .level = static_cast<float>(spots[i].position.z()),
                        .person = i});
        widest = std::max(widest, radius);
    }
    grid.fill(seen);
}

Vec3 Crowd::position_at(std::size_t person, double time) const {
    const Walker& walker = state_.walkers[person];
    return walker.from + (walker.spot.position - walker.from) * std::max((time - state_.began) / decision_period, 0.0);
}

PersonState Crowd::state_at(std::size_t person, double time) const {
    const Walker& walker = state_.walkers[person];
    const double speed = state_.seen[person].velocity.norm();
    const Activity on_the_way = walker.barred_by != no_place ? Activity::waiting : Activity::walking;
    return {.position = position_at(person, time),
            .yaw = walker.is_walking ? std::atan2(walker.facing.y(), walker.facing.x()) : walker.yaw,
            .speed = speed,
            .distance = std::max(walker.distance - speed * (state_.began + decision_period - time), 0.0),
            .place = walker.place,
            .activity = walker.is_walking ? on_the_way : Activity::standing};
}

bool Crowd::send(std::size_t person, const Spot& goal, double within) {
    Walker& walker = state_.walkers[person];
    if (!walker.way.find(surface_, walker.spot, goal, walker.user)) return false;
    if (!walker.is_walking) walker.gait = {.anchor = state_.seen[person].position};
    walker.within = within;
    walker.slack = 0;
    walker.aim_again_at = 0;
    walker.is_walking = state_.is_astir = true;
    return true;
}

void Crowd::find_new_way(std::size_t person) {
    Walker& walker = state_.walkers[person];
    std::vector<Bounds> blocked;
    for (const Traffic& thing : state_.traffic) {
        const bool is_in_the_way = thing.stands_still() &&
                                   thing.is_level_with(walker.spot.position, height_of(person)) &&
                                   thing.gap_to(state_.seen[person].position).distance < 1.5;
        if (is_in_the_way) blocked.push_back(transformed(thing.piece, world_state_.body(thing.body).pose));
    }
    walker.way.find(surface_, walker.spot, Spot(walker.way.goal()), walker.user, blocked);
    walker.aim_again_at = 0;
}

void Crowd::halt(std::size_t person) {
    Walker& walker = state_.walkers[person];
    if (!walker.is_walking) return;
    walker.is_walking = false;
    walker.yaw = std::atan2(walker.facing.y(), walker.facing.x());
    walker.barred_by = no_place;
    walker.is_jostled = state_.is_astir = true;
}

void Crowd::startle(std::size_t person) {
    constexpr double alertness = 3;  // s
    state_.walkers[person].startled_until = state_.began + alertness;
}

Vec2 Crowd::displace(std::size_t person, const Vec2& offset) {
    Walker& walker = state_.walkers[person];
    const Vec2 made = move(static_cast<std::uint32_t>(person), offset);
    walker.from.head<2>() += made;
    walker.displaced += made.norm();
    state_.longest_displacement = std::max(state_.longest_displacement, walker.displaced);
    state_.seen[person].position = walker.spot.position.head<2>();
    state_.hash.add_numbers({made.data(), 2});
    walker.is_jostled = state_.is_astir = true;
    return made;
}

bool Crowd::is_blocked(const Vec3& feet) const {
    constexpr double tall = 1.9;  // m
    return std::ranges::any_of(state_.traffic, [&](const Traffic& thing) {
        return !thing.is_robot && thing.stands_still() && thing.is_level_with(feet, tall) &&
               thing.gap_to(feet.head<2>()).distance < state_.widest;
    });
}

void Crowd::find_footing() {
    for (std::size_t i = 0; i < state_.walkers.size(); ++i) {
        Walker& walker = state_.walkers[i];
        std::optional<Spot> spot;
        for (double within = 0.5; !spot && within < 1e4; within *= 4) {
            spot = surface_.locate(walker.spot.position, walker.user, within);
        }
        if (!spot) throw InputError({}, "this leaves people nowhere to stand; undo it");
        halt(i);
        walker.way = {};
        walker.spot = *spot;
        walker.from = spot->position;
        const PlaceId place = surface_.place_at(spot->polygon);
        access_.move(std::exchange(walker.place, place), place);
        state_.seen[i].position = spot->position.head<2>();
    }
    state_.grid.fill(state_.seen);
}

void Crowd::watch_traffic() {
    for (Traffic& thing : state_.traffic) {
        thing.follow(world_state_.body(thing.body).pose);
        const double reach = thing.reach();
        state_.grid.around(thing.centre, reach, [&](const Pedestrian& one) {
            if ((one.position - thing.centre).squaredNorm() > reach * reach) return;
            state_.walkers[one.person].is_near_traffic = true;
            state_.is_astir = state_.is_astir || !thing.is_robot;
        });
    }
}

/// They notice robots, or do not, for some seconds at a time.
bool Crowd::is_attentive(std::size_t person) const {
    constexpr double spell = 3;  // s
    const Walker& walker = state_.walkers[person];
    Hash draw;
    draw.add_word(world_state_.scenario().seed);
    draw.add_word(person);
    draw.add_word(static_cast<std::uint64_t>((state_.began + static_cast<double>(person) * decision_period) / spell));
    return state_.began < walker.startled_until ||
           std::ldexp(static_cast<double>(draw.value() >> 11U), -53) < walker.attention;
}

std::span<const Traffic> Crowd::traffic_near(std::size_t person) {
    near_.clear();
    if (!std::exchange(state_.walkers[person].is_near_traffic, false)) return near_;
    const Vec3& feet = state_.walkers[person].spot.position;
    const bool heeds_robots = is_attentive(person);
    std::ranges::copy_if(state_.traffic, std::back_inserter(near_), [&](const Traffic& thing) {
        return (heeds_robots || !thing.is_robot) && thing.is_level_with(feet, height_of(person)) &&
               (thing.centre - feet.head<2>()).norm() < thing.reach();
    });
    return near_;
}

Neighbourhood Crowd::neighbourhood_at(const Vec2& position) {
    return {state_.grid, surface_.walls_near(position), state_.widest, surface_.navmesh().clearance, jostled_};
}

/// A place that they may not enter is like a wall. It bars them only if their way leads through it.
Stride Crowd::lawful_stride(Walker& walker, const Vec2& offset) {
    std::vector<dtPolyRef> shut;
    for (;;) {
        const Stride stride = surface_.stride(walker.spot, walker.spot.position.head<2>() + offset, walker.user, shut);
        if (stride.end.polygon == walker.spot.polygon) return stride;
        const auto barrier_at = [&](dtPolyRef polygon) {
            return access_.barrier(walker.place, surface_.place_at(polygon));
        };
        const auto visited = std::span(stride.visited).first(stride.visited_count);
        const auto first =
            std::ranges::find_if(visited, [&](dtPolyRef polygon) { return barrier_at(polygon) != no_place; });
        if (first == visited.end()) return stride;
        shut.push_back(*first);
        const PlaceId barrier = barrier_at(*first);
        const auto is_behind_it = [&](dtPolyRef polygon) {
            return access_.is_within(surface_.place_at(polygon), barrier);
        };
        if (walker.is_walking && std::ranges::any_of(walker.way.polygons(), is_behind_it)) walker.barred_by = barrier;
    }
}

Vec2 Crowd::move(std::uint32_t person, const Vec2& offset) {
    Walker& walker = state_.walkers[person];
    const Stride stride = lawful_stride(walker, offset);
    if (stride.end.polygon != walker.spot.polygon) {
        const PlaceId place = surface_.place_at(stride.end.polygon);
        if (place != walker.place) access_.move(std::exchange(walker.place, place), place);
        walker.way.follow(stride);
        walker.level_again_at = 0;
    }
    const Vec2 made = (stride.end.position - walker.spot.position).head<2>();
    walker.spot = stride.end;
    walker.distance += made.norm();
    if (stride.is_deflected) walker.aim_again_at = 0;
    if (walker.distance >= walker.level_again_at) {
        constexpr double on_slopes = 0.2;  // m
        constexpr double on_the_flat = 1.5;
        walker.spot.position.z() = surface_.floor_height(walker.spot);
        const bool is_flat = std::abs(walker.spot.position.z() - walker.from.z()) < 1e-3;
        walker.level_again_at = walker.distance + (is_flat ? on_the_flat : on_slopes);
    }
    return made;
}

void Crowd::aim(Walker& walker, Pedestrian& self) {
    const bool is_stuck = walker.gait.is_stuck();
    if (is_stuck || walker.distance >= walker.aim_again_at) {
        const double berth = is_stuck ? 0 : 0.1 + std::max(self.radius - surface_.navmesh().clearance, 0.0);
        walker.aim = walker.way.aim(surface_, walker.spot, walker.user, berth);
        walker.aim_again_at = walker.distance + (walker.aim.point - self.position).norm() / 4 - 0.1;
    }
    const Vec2 ahead = walker.aim.point - self.position;
    self.heading = ahead.isZero() ? walker.facing : ahead.normalized();
}

/// Where others are in the way, near the goal will do, as long as it is in the same place.
bool Crowd::has_arrived(Walker& walker, const Pedestrian& self) const {
    constexpr double most_slack = 1;  // m
    const double way_left = (walker.aim.point - self.position).norm();
    if (!walker.aim.is_goal || way_left > walker.within + most_slack) return false;
    const bool is_hindered = self.velocity.dot(self.heading) < 0.7 * walker.free_speed;
    if (is_hindered) walker.slack = std::min(walker.slack + 0.5 * decision_period, most_slack);
    return way_left <=
           walker.within + (walker.place == surface_.place_at(walker.way.goal().polygon) ? walker.slack : 0);
}

void Crowd::walk(std::uint32_t person) {
    constexpr double new_way_every = 10;  // s
    Walker& walker = state_.walkers[person];
    Pedestrian& self = state_.seen[person];
    Gait& gait = walker.gait;
    aim(walker, self);
    const Neighbourhood neighbourhood = neighbourhood_at(self.position);
    auto [velocity, shove] = steer(self, walker.free_speed, neighbourhood, gait);
    if (walker.aim.is_goal || gait.is_stuck())
        velocity = limited(velocity, (walker.aim.point - self.position).norm() / decision_period);
    const std::span<const Traffic> traffic = traffic_near(person);
    const bool is_resigned = gait.stuck_for > new_way_every && std::fmod(gait.stuck_for, new_way_every) > 2;
    const Vec2 wanted = velocity;
    const double way_left = walker.aim.is_goal ? (walker.aim.point - self.position).norm() : infinity;
    if (!traffic.empty()) velocity = evade(self, velocity, way_left, traffic, neighbourhood.walls, is_resigned);
    shove = limited(shove, longest_shove);

    walker.barred_by = no_place;
    self.velocity = move(person, hold_back(self, velocity * decision_period + shove, traffic)) / decision_period;
    self.position = walker.spot.position.head<2>();
    walker.facing = (walker.facing + self.heading + velocity).normalized();

    const bool was_stuck = gait.is_stuck();
    gait.note_progress(self, walker.free_speed, velocity != wanted);
    if (walker.barred_by != no_place) gait.stuck_for = gait.dithered = 0;
    walker.wants_new_way =
        gait.is_stuck() && (!was_stuck || std::fmod(gait.stuck_for, new_way_every) < decision_period);
    if (has_arrived(walker, self)) halt(person);
    if (!walker.is_walking || walker.barred_by != no_place || walker.wants_new_way) state_.news.push_back(person);
}

void Crowd::stand(std::uint32_t person) {
    Walker& walker = state_.walkers[person];
    Pedestrian& self = state_.seen[person];
    self.heading.setZero();
    const Vec2 shove = limited(make_way(self, neighbourhood_at(self.position)), longest_shove);
    const Vec2 offset = hold_back(self, shove, traffic_near(person));
    self.velocity = offset.isZero() ? offset : move(person, offset) / decision_period;
    walker.is_jostled = self.velocity.norm() > 1e-3;
    if (!walker.is_jostled) self.velocity.setZero();
}

void Crowd::step(double time) {
    state_.began = time;
    state_.news.clear();
    watch_traffic();
    if (!std::exchange(state_.is_astir, false)) return;
    double longest = 0;
    for (std::uint32_t i = 0; i < state_.walkers.size(); ++i) {
        Walker& walker = state_.walkers[i];
        walker.from = walker.spot.position;
        walker.displaced = 0;
        if (!walker.is_walking && !walker.is_jostled && !walker.is_near_traffic) continue;
        walker.is_walking ? walk(i) : stand(i);
        state_.is_astir = state_.is_astir || walker.is_walking || walker.from != walker.spot.position;
        state_.seen[i].position = walker.spot.position.head<2>();
        state_.seen[i].level = static_cast<float>(walker.spot.position.z());
        longest = std::max(longest, (walker.spot.position - walker.from).squaredNorm());
        state_.hash.add_numbers({state_.seen[i].position.data(), 2});
    }
    state_.longest_stride = std::sqrt(longest);
    state_.longest_displacement = 0;
    for (const std::uint32_t person : jostled_) {
        state_.walkers[person].is_jostled = true;
    }
    jostled_.clear();
    state_.grid.fill(state_.seen);
}

}  // namespace simrob::host
