#include "core/people/agents.hpp"

#include <algorithm>
#include <utility>

#include "core/people/start_checks.hpp"

namespace simrob::host {

Agents::Agents(const WorldState& world_state, const Situation& situation, PlaceAccess& access,
               SmartObjects& smart_objects)
    : world_state_(world_state),
      surface_(world_state.scenario.world, world_state.geometry, *world_state.scenario.script,
               order_for(world_state.scenario)),
      crowd_(world_state, surface_, access, settle_in(access)),
      planner_(world_state.scenario, surface_, access, crowd_),
      queue_lines_(*world_state.scenario.script, surface_, crowd_),
      wake_times_(crowd_.size()),
      context_{world_state.scenario, situation, access, smart_objects, queue_lines_, crowd_, planner_, minds_,
               wake_times_} {
    minds_.reserve(crowd_.size());
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        minds_.emplace_back(context_, person);
    }
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        if (const auto leader = world_state.scenario.script->people[person].leader)
            minds_[*leader].add_follower(person);
    }
}

std::vector<Spot> Agents::settle_in(PlaceAccess& access) {
    std::vector<Spot> spots = starting_spots(world_state_, surface_, access);
    check_reachability(world_state_.scenario, surface_, spots);
    return spots;
}

void Agents::renew_surface() {
    crowd_.renew_traffic();
    try {
        surface_ = Walkable(world_state_.scenario.world, world_state_.geometry, *world_state_.scenario.script,
                            order_for(world_state_.scenario));
    } catch (const InputError&) {
        return;  // an edit took all the floor away; ending the run here would lose it, and a restart reports it
    }
    queue_lines_.clear();
    crowd_.find_footing();
    std::ranges::for_each(minds_, &Mind::start_over);
}

void Agents::step(double time) {
    if (std::exchange(is_surface_stale_, false)) renew_surface();
    for (const std::uint32_t person : crowd_.news()) {
        wake_times_[person] = time;
        if (crowd_[person].is_walking && crowd_[person].wants_new_way) planner_.find_new_way(person);
    }
    for (std::size_t person = 0; person < minds_.size(); ++person) {
        if (wake_times_[person] <= time) minds_[person].think();
    }
    crowd_.step(time);
}

void Agents::wake_all() {
    std::ranges::for_each(minds_, &Mind::wake);
}

void Agents::call(const Beacon& beacon) {
    const Vec3 at = beacon.at.point.value_or(Vec3::Zero());
    Mind* chosen = nullptr;
    double soonest = infinity;
    for (const std::size_t person : beacon.candidates) {
        const double distance = (crowd_[person].spot.position - at).head<2>().norm();
        if (!minds_[person].is_free() || distance > beacon.within || distance / crowd_[person].free_speed >= soonest)
            continue;
        if (const double time = planner_.time_to(person, at); time < soonest)
            std::tie(chosen, soonest) = std::pair(&minds_[person], time);
    }
    if (chosen != nullptr) chosen->play(beacon.role);
}

void Agents::describe(std::vector<PersonState>& people, double time) const {
    people.resize(minds_.size());
    for (std::size_t person = 0; person < people.size(); ++person) {
        people[person] = crowd_.state_at(person, time);
        minds_[person].describe(people[person]);
    }
}

}  // namespace simrob::host
