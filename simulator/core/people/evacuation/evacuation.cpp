#include "core/people/evacuation/evacuation.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {

Evacuation::Evacuation(EvacuationRun& state, const Scenario& scenario, const EvacuationScript& script, Crowd& crowd,
                       Walkable& surface, const Hazards& hazards)
    : state_(state),
      scenario_(scenario),
      script_(script),
      places_(scenario.world.population.places),
      crowd_(crowd),
      surface_(surface),
      hazards_(hazards) {
    if (state.has_sounded) surface.close_lifts();
    if (!state.people.empty()) return;
    state.alarm = script.alarm;
    state.people.resize(crowd.size());
    state.queues.resize(script.exits.places.size());
    for (const PlaceId exit : script.exits.places) {
        state.report.exits.push_back({exit});
    }
}

bool Evacuation::has_emptied_the_world() const {
    if (!state_.report.ended) return false;
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        if (!crowd_[person].is_lost()) return false;
    }
    return true;
}

EvacuationState::Exit* Evacuation::exit_under(std::size_t person) {
    const auto found = std::ranges::find_if(state_.report.exits, [&](const EvacuationState::Exit& exit) {
        return is_within(places_, crowd_[person].place, exit.place);
    });
    return found != state_.report.exits.end() ? &*found : nullptr;
}

void Evacuation::enrol(double time) {
    for (std::uint32_t person = 0; person < crowd_.size(); ++person) {
        const auto holds_them = [&](PlaceId place) { return is_within(places_, crowd_[person].place, place); };
        if (state_.people[person].is_involved || crowd_[person].is_lost() || exit_under(person) != nullptr ||
            (!script_.from.empty() && std::ranges::none_of(script_.from, holds_them)))
            continue;
        state_.people[person].is_involved = true;
        state_.inside.push_back(person);
        if (state_.has_sounded) hear_alarm(person, time);
    }
}

void Evacuation::alert(std::size_t person, double time) {
    EvacuationRun::Evacuee& evacuee = state_.people[person];
    if (evacuee.is_involved) evacuee.moves_at = std::min(evacuee.moves_at, time);
}

void Evacuation::hear_alarm(std::uint32_t person, double time) {
    const Duration reaction = scenario_.script->people[person].conduct.reaction.value_or(script_.reaction);
    RandomStream chance(scenario_.seed, "reaction/" + scenario_.world.population.people[person].name);
    alert(person, std::max(state_.alarm + std::lerp(reaction.least, reaction.most, chance.uniform()), time));
    changed_.push_back(person);
}

bool Evacuation::leaves(std::uint32_t person, double time) {
    EvacuationState::Exit* exit = exit_under(person);
    if (exit == nullptr || crowd_[person].is_carried()) return false;
    // One who knows of nothing yet is only passing.
    state_.people[person].is_involved = state_.people[person].moves_at < infinity;
    if (!state_.people[person].is_involved) return true;
    if (exit->people++ == 0) exit->first = time;
    exit->last = time;
    state_.people[person].is_out = true;
    alert(person, time);
    if (script_.afterwards.empty()) crowd_.lose(person, Mobility::gone);
    changed_.push_back(person);
    return true;
}

void Evacuation::expose(std::uint32_t person, double time) {
    for (std::size_t hazard = 0; hazard < hazards_.size(); ++hazard) {
        if (crowd_[person].is_carried() || crowd_[person].is_lost() ||
            !hazards_.covers(hazard, crowd_[person].spot.position, time))
            continue;
        state_.people[person].exposure += decision_period;
        if (state_.people[person].exposure < script_.hazards[hazard].endurance) continue;
        ++state_.report.fallen;
        crowd_.lose(person, Mobility::fallen);
    }
}

double Evacuation::distance_to(PlaceId exit, const Vec3& feet) const {
    return (places_[exit].bounds().center() - feet.head<2>()).norm();
}

void Evacuation::line_up() {
    for (std::size_t exit = 0; exit < state_.queues.size(); ++exit) {
        const PlaceId place = script_.exits.places[exit];
        std::vector<double>& queue = state_.queues[exit];
        queue.clear();
        for (const std::uint32_t person : state_.inside) {
            if (state_.people[person].bound_for == place)
                queue.push_back(distance_to(place, crowd_[person].spot.position));
        }
        std::ranges::sort(queue);
    }
}

double Evacuation::queue_time(PlaceId exit, const Vec3& feet) const {
    constexpr double usual_flow = 1.5;  // people a second, through a door
    constexpr int enough_to_tell = 10;
    const std::size_t index = std::ranges::find(script_.exits.places, exit) - script_.exits.places.begin();
    const std::vector<double>& queue = state_.queues[index];
    const EvacuationState::Exit& so_far = state_.report.exits[index];
    const double flow = so_far.people >= enough_to_tell ? so_far.flow().value_or(usual_flow) : usual_flow;
    return static_cast<double>(std::ranges::lower_bound(queue, distance_to(exit, feet)) - queue.begin()) /
           std::max(flow, usual_flow / 2);
}

std::span<const std::uint32_t> Evacuation::advance(double time) {
    constexpr long decisions_a_count = 10;
    changed_.clear();
    EvacuationState& report = state_.report;
    const bool is_sounding = time + time_tolerance >= state_.alarm;
    if (!report.began && !is_sounding && !hazards_.has_begun()) return changed_;
    const bool is_time_to_count = !report.began || std::lround(time / decision_period) % decisions_a_count == 0;
    report.began = report.began.value_or(time);
    if (is_sounding && !std::exchange(state_.has_sounded, true)) {
        surface_.close_lifts();
        std::ranges::for_each(state_.inside, [&](std::uint32_t person) { hear_alarm(person, time); });
    }
    if (is_time_to_count) enrol(time);
    for (std::uint32_t person = 0; person < crowd_.size() && hazards_.has_begun(); ++person) {
        expose(person, time);
    }
    std::erase_if(state_.inside,
                  [&](std::uint32_t person) { return crowd_[person].is_lost() || leaves(person, time); });
    report.inside = static_cast<int>(state_.inside.size());
    report.ended = state_.inside.empty() ? std::optional(report.ended.value_or(time)) : std::nullopt;
    if (is_time_to_count) line_up();
    return changed_;
}

}  // namespace simrob::host
