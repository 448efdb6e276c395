// One person's move in one decision period: first what they intend, and then what comes of it.
#include <algorithm>
#include <utility>

#include "core/people/crowd.hpp"

namespace simrob::host {
namespace {

constexpr double longest_shove = 0.1;  // m in one period
constexpr double new_way_every = 10;   // s, while they are stuck

Vec2 limited(const Vec2& vector, double most) {
    return vector.squaredNorm() > most * most ? Vec2(vector * most / vector.norm()) : vector;
}

}  // namespace

/// They notice robots, or do not, for some seconds at a time.
bool Crowd::is_attentive(std::size_t person) const {
    constexpr double spell = 3;      // s
    constexpr double alertness = 3;  // s after a touch
    const Walker& walker = state_.walkers[person];
    Hash draw;
    draw.add_word(world_state_.scenario().seed);
    draw.add_word(person);
    draw.add_word(static_cast<std::uint64_t>((state_.began + static_cast<double>(person) * decision_period) / spell));
    return state_.began < walker.touched_at + alertness ||
           std::ldexp(static_cast<double>(draw.value() >> 11U), -53) < walker.attention;
}

std::span<const Obstacle> Crowd::obstacles_near(std::size_t person, Scratch& scratch) {
    scratch.near.clear();
    if (!std::exchange(state_.walkers[person].is_near_obstacle, false)) return scratch.near;
    const Vec3& feet = state_.walkers[person].spot.position;
    const bool heeds_robots = is_attentive(person);
    std::ranges::copy_if(obstacles_, std::back_inserter(scratch.near), [&](const Obstacle& thing) {
        return (heeds_robots || !thing.is_robot) && thing.is_level_with(feet, height_of(person)) &&
               (thing.centre - feet.head<2>()).norm() < thing.reach();
    });
    return scratch.near;
}

std::span<const Wall> Crowd::walls_near(std::size_t person) {
    const Vec2& position = state_.seen[person].position;
    WallsNear& last = walls_[person];
    if (last.square != square_key(position)) last = {square_key(position), surface_.walls_near(position)};
    return last.walls;
}

void Crowd::aim(Walker& walker, Pedestrian& self) const {
    const bool is_stuck = walker.gait.is_stuck();
    if (is_stuck || walker.distance >= walker.aim_again_at) {
        const double berth = is_stuck ? 0 : 0.1 + std::max(self.radius - surface_.navmesh().clearance, 0.0);
        walker.aim = walker.way.aim(surface_, walker.spot, walker.user, berth);
        walker.aim_again_at = walker.distance + (walker.aim.point - self.position).norm() / 4 - 0.1;
    }
    const Vec2 ahead = walker.aim.point - self.position;
    self.heading = ahead.isZero() ? walker.facing : ahead.normalized();
    if (walker.shuns && !is_stuck) self.heading = skirting(self.heading, *walker.shuns - self.position);
}

Crowd::Intent Crowd::intend(std::uint32_t person, Scratch& scratch) {
    Walker& walker = state_.walkers[person];
    Pedestrian& self = state_.seen[person];
    const std::span<const Obstacle> obstacles = obstacles_near(person, scratch);
    if (walker.is_carried() || walker.is_lost()) return {};
    const Neighbourhood neighbourhood{state_.grid, walker.is_under_way() ? walls_near(person) : std::span<const Wall>(),
                                      state_.widest, surface_.navmesh().clearance, scratch.jostled};
    if (!walker.is_under_way()) {
        self.heading.setZero();
        return {hold_back(self, limited(make_way(self, neighbourhood), longest_shove), obstacles)};
    }

    Gait& gait = walker.gait;
    aim(walker, self);
    auto [wanted, shove] = steer(self, walker.free_speed * pace_on_slope(walker.slope), neighbourhood, gait);
    const double to_aim = (walker.aim.point - self.position).norm();
    if (walker.aim.is_goal || gait.is_stuck()) wanted = limited(wanted, to_aim / decision_period);
    Vec2 velocity = wanted;
    if (!obstacles.empty()) {
        const bool is_resigned = gait.stuck_for > new_way_every && std::fmod(gait.stuck_for, new_way_every) > 2;
        velocity = evade(self, wanted, {walker.aim.is_goal ? to_aim : infinity, walker.wariness, is_resigned},
                         obstacles, neighbourhood.walls);
    }
    const Vec2 offset = hold_back(self, velocity * decision_period + limited(shove, longest_shove), obstacles);
    return {offset, velocity, velocity != wanted, surface_.stays_in_polygon(walker.spot, offset)};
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

Vec2 Crowd::move(std::uint32_t person, const Vec2& offset, bool stays_in_polygon) {
    Walker& walker = state_.walkers[person];
    const Stride stride = stays_in_polygon
                              ? Stride{{walker.spot.position + Vec3(offset.x(), offset.y(), 0), walker.spot.polygon}}
                              : lawful_stride(walker, offset);
    if (stride.end.polygon != walker.spot.polygon) {
        enter(walker, surface_.place_at(stride.end.polygon));
        walker.way.follow(stride);
        walker.level_again_at = 0;
    }
    const Vec2 made = (stride.end.position - walker.spot.position).head<2>();
    const double level = walker.spot.position.z();
    walker.spot = stride.end;
    walker.distance += made.norm();
    if (stride.is_deflected) walker.aim_again_at = 0;
    if (walker.distance >= walker.level_again_at) {
        constexpr double on_slopes = 0.2;  // m
        constexpr double on_the_flat = 1.5;
        walker.spot.position.z() = surface_.floor_height(walker.spot);
        const bool is_flat = std::abs(walker.spot.position.z() - walker.from.z()) < 1e-3;
        const double ahead = is_flat ? on_the_flat : on_slopes;
        walker.level_again_at = walker.distance + (surface_.is_level(walker.spot.polygon) ? ahead : 0);
    }
    constexpr double felt_over = 0.6;  // m, or two steps of a stair
    walker.slope += (walker.spot.position.z() - level - walker.slope * std::min(made.norm(), felt_over)) / felt_over;
    return made;
}

/// Where others are in the way, near the goal will do, as long as it is in the same place.
bool Crowd::has_arrived(Walker& walker, const Pedestrian& self) const {
    constexpr double most_slack = 1;  // m
    const double way_left = (walker.aim.point - self.position).norm();
    if (!walker.aim.is_goal || way_left > walker.within + most_slack) return false;
    const bool is_hindered = self.velocity.dot(self.heading) < 0.7 * walker.free_speed;
    const double impatience = walker.journey.seat.place == no_place ? 0.5 : 0.04;  // m/s; a seat has to be reached
    if (is_hindered) walker.slack = std::min(walker.slack + impatience * decision_period, most_slack);
    return way_left <=
           walker.within + (walker.place == surface_.place_at(walker.way.goal().polygon) ? walker.slack : 0);
}

void Crowd::walk(std::uint32_t person, const Intent& intent) {
    Walker& walker = state_.walkers[person];
    Pedestrian& self = state_.seen[person];
    Gait& gait = walker.gait;
    walker.barred_by = no_place;
    self.velocity = move(person, intent.move, intent.stays_in_polygon) / decision_period;
    self.position = walker.spot.position.head<2>();
    walker.facing = (walker.facing + self.heading + intent.velocity).normalized();

    const bool was_stuck = gait.is_stuck();
    gait.note_progress(self, walker.free_speed, intent.is_evading);
    if (walker.barred_by != no_place) gait.stuck_for = gait.dithered = 0;
    walker.wants_new_way =
        gait.is_stuck() && (!was_stuck || std::fmod(gait.stuck_for, new_way_every) < decision_period);
    if (has_arrived(walker, self)) arrive(person);
    if (!walker.is_walking || walker.barred_by != no_place || walker.wants_new_way) state_.news.push_back(person);
}

void Crowd::carry_out(std::uint32_t person, const Intent& intent) {
    Walker& walker = state_.walkers[person];
    Pedestrian& self = state_.seen[person];
    if (walker.is_under_way()) return walk(person, intent);
    if (walker.is_carried()) {
        walker.spot.position = walker.carried_to;
        walker.distance += walker.own_step.norm();
        self.velocity = walker.own_step / decision_period;
        self.heading = walker.own_step.normalized();
        if (self.is_walking()) walker.facing = self.heading;
        return;
    }
    self.velocity = intent.move.isZero() ? intent.move : move(person, intent.move) / decision_period;
    walker.is_jostled = self.velocity.norm() > 1e-3;
    if (!walker.is_jostled) self.velocity.setZero();
}

}  // namespace simrob::host
