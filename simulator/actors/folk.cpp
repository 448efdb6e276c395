#include "actors/folk.hpp"

#include <algorithm>
#include <utility>

#include "actors/opening_checks.hpp"

namespace simrob {

Folk::Folk(const Arena& arena, const Situation& situation, Gates& gates, SmartObjects& smart_objects)
    : arena_(arena),
      surface_(arena.scenario.world, arena.scenery, *arena.scenario.script, order_for(arena.scenario)),
      crowd_(arena, surface_, gates, settle_in(gates)),
      wayfinder_(arena.scenario, surface_, gates, crowd_),
      queue_lines_(*arena.scenario.script, surface_, crowd_),
      wake_times_(crowd_.size()),
      milieu_{arena.scenario, situation, gates, smart_objects, queue_lines_, crowd_, wayfinder_, minds_, wake_times_} {
    minds_.reserve(crowd_.size());
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        minds_.emplace_back(milieu_, person);
    }
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        if (const auto leader = arena.scenario.script->people[person].leader) minds_[*leader].add_follower(person);
    }
}

std::vector<Spot> Folk::settle_in(Gates& gates) {
    std::vector<Spot> spots = starting_spots(arena_, surface_, gates);
    check_reachability(arena_.scenario, surface_, spots);
    return spots;
}

void Folk::renew_surface() {
    crowd_.renew_traffic();
    try {
        surface_ = Walkable(arena_.scenario.world, arena_.scenery, *arena_.scenario.script, order_for(arena_.scenario));
    } catch (const InputError&) {
        return;  // an edit took all the floor away; ending the run here would lose it, and a restart reports it
    }
    queue_lines_.clear();
    crowd_.find_footing();
    std::ranges::for_each(minds_, &Mind::start_over);
}

void Folk::step(double time) {
    if (std::exchange(is_surface_stale_, false)) renew_surface();
    for (const std::uint32_t person : crowd_.news()) {
        wake_times_[person] = time;
        if (crowd_[person].is_walking && crowd_[person].wants_new_way) wayfinder_.find_new_way(person);
    }
    for (std::size_t person = 0; person < minds_.size(); ++person) {
        if (wake_times_[person] <= time) minds_[person].think();
    }
    crowd_.step(time);
}

void Folk::wake_all() {
    std::ranges::for_each(minds_, &Mind::wake);
}

void Folk::call(const Beacon& beacon) {
    const Vec3 at = beacon.at.point.value_or(Vec3::Zero());
    Mind* chosen = nullptr;
    double soonest = infinity;
    for (const std::size_t person : beacon.candidates) {
        const double distance = (crowd_[person].spot.position - at).head<2>().norm();
        if (!minds_[person].is_free() || distance > beacon.within || distance / crowd_[person].free_speed >= soonest)
            continue;
        if (const double time = wayfinder_.time_to(person, at); time < soonest)
            std::tie(chosen, soonest) = std::pair(&minds_[person], time);
    }
    if (chosen != nullptr) chosen->play(beacon.role);
}

void Folk::describe(std::vector<PersonState>& people, double time) const {
    people.resize(minds_.size());
    for (std::size_t person = 0; person < people.size(); ++person) {
        people[person] = crowd_.state_at(person, time);
        minds_[person].describe(people[person]);
    }
}

}  // namespace simrob
