#include "core/people/crowd.hpp"

#include <algorithm>
#include <utility>

#include "core/model/prefetch.hpp"

namespace simrob::host {

CrowdState::CrowdState(const WorldState& world_state, const Walkable& surface, std::span<const Spot> spots)
    : lift_users(world_state.scenario().script->lifts.size()) {
    for (std::uint32_t i = 0; i < spots.size(); ++i) {
        const PersonScript& script = world_state.scenario().script->people[i];
        const double radius = world_state.scenario().world.population.people[i].radius;
        walkers.push_back({.spot = spots[i],
                           .from = spots[i].position,
                           .facing = {std::cos(script.yaw), std::sin(script.yaw)},
                           .place = surface.place_at(spots[i].polygon),
                           .user = script.user(),
                           .yaw = script.yaw});
        seen.push_back({.position = spots[i].position.head<2>(),
                        .radius = static_cast<float>(radius),
                        .level = static_cast<float>(spots[i].position.z()),
                        .person = i});
        active.push_back(i);
        widest = std::max(widest, radius);
    }
    grid.set_resting(seen, {});
    grid.set_active(seen, active);
}

Vec3 Crowd::position_at(std::size_t person, double time) const {
    const Walker& walker = state_.walkers[person];
    return walker.from + (walker.spot.position - walker.from) * std::max((time - state_.began) / decision_period, 0.0);
}

PersonState Crowd::state_at(std::size_t person, double time) const {
    constexpr std::array by_mobility{Activity::walking, Activity::waiting, Activity::riding,
                                     Activity::riding,  Activity::fallen,  Activity::gone};
    const Walker& walker = state_.walkers[person];
    const double speed = state_.seen[person].velocity.norm();
    Activity activity = by_mobility.at(static_cast<std::size_t>(walker.mobility));
    if (activity == Activity::walking && !walker.is_walking) activity = Activity::standing;
    if (activity == Activity::walking && walker.barred_by != no_place) activity = Activity::waiting;
    return {.position = position_at(person, time),
            .yaw = walker.is_walking ? std::atan2(walker.facing.y(), walker.facing.x()) : walker.yaw,
            .speed = speed,
            .distance = std::max(walker.distance - speed * (state_.began + decision_period - time), 0.0),
            .place = walker.place,
            .activity = activity,
            .is_seated = walker.has_cabin_seat && walker.is_carried()};
}

Vec2 Crowd::displace(std::size_t person, const Vec2& offset) {
    Walker& walker = state_.walkers[person];
    if (walker.is_carried()) return Vec2::Zero();
    const Vec2 made = move(static_cast<std::uint32_t>(person), offset);
    walker.from.head<2>() += made;
    walker.displaced += made.norm();
    state_.longest_displacement = std::max(state_.longest_displacement, walker.displaced);
    state_.seen[person].position = walker.spot.position.head<2>();
    state_.hash.add_numbers({made.data(), 2});
    disturb(person);
    return made;
}

bool Crowd::is_blocked(const Vec3& feet) const {
    constexpr double tall = 1.9;  // m
    return std::ranges::any_of(obstacles_, [&](const Obstacle& thing) {
        return !thing.is_robot && thing.stands_still() && thing.is_level_with(feet, tall) &&
               thing.gap_to(feet.head<2>()).distance < state_.widest;
    });
}

void Crowd::activate(std::size_t person) {
    if (!std::exchange(state_.walkers[person].is_active, true))
        state_.active.push_back(static_cast<std::uint32_t>(person));
}

void Crowd::disturb(std::size_t person) {
    activate(person);
    state_.walkers[person].is_jostled = state_.is_astir = true;
}

void Crowd::enter(Walker& walker, PlaceId place) {
    if (place != walker.place) access_.move(std::exchange(walker.place, place), place);
}

void Crowd::watch_obstacles() {
    for (const Obstacle& thing : obstacles_) {
        const double reach = thing.reach();
        state_.grid.around(thing.centre, reach, [&](const Pedestrian& one) {
            if ((one.position - thing.centre).squaredNorm() > reach * reach) return;
            activate(one.person);
            state_.walkers[one.person].is_near_obstacle = true;
            state_.is_astir = state_.is_astir || !thing.is_robot;
        });
    }
}

/// Sorting all who rest costs about as much as visiting each of them a few times. So those who have come to rest stay
/// among the active until that has been spent on them.
void Crowd::update_grid() {
    constexpr std::size_t visits_for_sorting = 4;
    const auto is_at_rest = [&](const Walker& walker) {
        return !walker.is_walking && !walker.is_jostled && !walker.is_carried() && walker.from == walker.spot.position;
    };
    if (state_.idle_visits > visits_for_sorting * size()) {
        state_.idle_visits = 0;
        state_.active.clear();
        listed_.clear();
        for (std::uint32_t person = 0; person < size(); ++person) {
            Walker& walker = state_.walkers[person];
            walker.is_active = walker.is_active && !is_at_rest(walker);
            if (walker.is_active) state_.active.push_back(person);
            if (!walker.is_active && walker.is_present()) listed_.push_back(person);
        }
        state_.grid.set_resting(state_.seen, listed_);
    }
    listed_.clear();
    for (const std::uint32_t person : state_.active) {
        state_.grid.remove_resting(person);
        if (state_.walkers[person].is_present()) listed_.push_back(person);
    }
    state_.grid.set_active(state_.seen, listed_);
}

void Crowd::prefetch_after(std::size_t index) const {
    constexpr std::size_t ahead = 3;
    constexpr std::size_t often_needed = 6 * cache_line;  // of a walker
    if (index + ahead >= listed_.size()) return;
    const std::uint32_t person = listed_[index + ahead];
    prefetch_bytes(&state_.walkers[person], often_needed);
    prefetch_object(state_.seen[person]);
    prefetch_object(walls_[person]);
}

void Crowd::step(double time) {
    state_.began = time;
    state_.news.clear();
    watch_obstacles();
    if (!std::exchange(state_.is_astir, false)) return;
    const auto newly_active = std::ranges::is_sorted_until(state_.active);
    std::sort(newly_active, state_.active.end());
    std::ranges::inplace_merge(state_.active, newly_active);
    listed_.clear();
    for (const std::uint32_t person : state_.active) {
        Walker& walker = state_.walkers[person];
        walker.from = walker.spot.position;
        walker.displaced = 0;
        if (walker.is_walking || walker.is_jostled || walker.is_near_obstacle || walker.is_carried())
            listed_.push_back(person);
    }
    state_.idle_visits += state_.active.size() - listed_.size();

    constexpr std::size_t share = 32;  // people in one job
    intents_.resize(listed_.size());
    const auto intend_some = [this](std::size_t job, std::size_t slot) {
        for (std::size_t i = job * share; i < std::min((job + 1) * share, listed_.size()); ++i) {
            prefetch_after(i);
            intents_[i] = intend(listed_[i], scratch_[slot]);
        }
    };
    threads_.for_each((listed_.size() + share - 1) / share, intend_some);

    double longest = 0;
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        prefetch_after(i);
        carry_out(listed_[i], intents_[i]);
        const Walker& walker = state_.walkers[listed_[i]];
        Pedestrian& self = state_.seen[listed_[i]];
        state_.is_astir = state_.is_astir || walker.is_walking || walker.from != walker.spot.position;
        self.position = walker.spot.position.head<2>();
        self.level = static_cast<float>(walker.spot.position.z());
        if (walker.is_present()) longest = std::max(longest, (walker.spot.position - walker.from).squaredNorm());
        state_.hash.add_numbers({self.position.data(), 2});
    }
    state_.longest_stride = std::sqrt(longest);
    state_.longest_displacement = 0;
    for (Scratch& scratch : scratch_) {
        for (const std::uint32_t person : scratch.jostled) {
            activate(person);
            state_.walkers[person].is_jostled = true;
        }
        scratch.jostled.clear();
    }
    update_grid();
}

}  // namespace simrob::host
