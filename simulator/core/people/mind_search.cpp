// A mind that does not know where something is.
#include <algorithm>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {

std::vector<PlaceId> Mind::known_among(std::span<const PlaceId> places) {
    const Cognition& cognition = context_->cognition;
    std::vector<PlaceId> known;
    std::vector<Topic> unknown;
    for (const PlaceId place : places) {
        if (!cognition.knows(person_, place)) {
            unknown.push_back(Topic::of_place(place));
        } else if (!cognition.believes_shut(person_, place)) {
            known.push_back(place);
        }
    }
    known.empty() && !unknown.empty() ? search_for(std::move(unknown)) : stop_searching();
    return known;
}

bool Mind::knows_of_danger_at(const Vec3& feet) const {
    constexpr double margin = 1;  // m
    for (std::size_t hazard = 0; hazard < context_->hazards.size(); ++hazard) {
        const Memory::Entry* known = context_->cognition.recall(person_, Topic::of_hazard(hazard));
        if (known != nullptr && context_->hazards.covers(hazard, feet, known->time, margin)) return true;
    }
    return false;
}

std::vector<dtPolyRef> Mind::known_dangers() const {
    std::vector<dtPolyRef> polygons;
    for (std::size_t hazard = 0; hazard < context_->hazards.size(); ++hazard) {
        if (const Memory::Entry* known = context_->cognition.recall(person_, Topic::of_hazard(hazard)))
            context_->hazards.append_polygons(hazard, known->time, polygons);
    }
    return polygons;
}

void Mind::search_for(std::vector<Topic> topics) {
    constexpr double look_every = 1;  // s
    Exploration& search = self_.search ? *self_.search : self_.search.emplace();
    context_->cognition[person_].seeks = std::move(topics);
    set_out(no_place);
    wake_in(look_every);
    if (body().mobility != Mobility::on_foot) return;
    const Walkable& surface = context_->surface;
    const auto is_safe = [&](const Vec3& feet) { return !knows_of_danger_at(feet); };
    const auto is_passable = [&](dtPolyRef polygon) {
        return context_->access.barrier(body().place, surface.place_at(polygon), false) == no_place &&
               is_safe(surface.middle_of(polygon).position);
    };
    const std::optional<Spot> lookout =
        search.next_lookout(surface, body(), context_->cognition.sight_of(person_),
                            context_->scenario.seed + (person_ << 32U), is_passable, is_safe);
    if (lookout && !(body().is_walking && body().journey.destination.polygon == lookout->polygon))
        context_->planner.send_to(person_, *lookout, 1, known_dangers());
}

void Mind::stop_searching() {
    if (!self_.search) return;
    self_.search.reset();
    context_->cognition[person_].seeks.clear();
}

/// They go to where they remember it, and search if they do not, or if it is no longer there.
bool Mind::find(std::size_t notable, bool is_beginning) {
    constexpr double at_hand = 1;  // m
    Cognition& cognition = context_->cognition;
    const Topic topic = Topic::of_notable(notable);
    const Memory::Entry* known = cognition.recall(person_, topic);
    const std::optional<Whereabouts> truth = cognition.perception().whereabouts_of(notable);
    const double reach = at_hand + (truth ? truth->radius : 0);
    wake_in(0.5);
    if (known != nullptr && known->is_available) {
        const bool is_under_way = !is_beginning && !self_.search && (known->position - self_.focus).norm() < at_hand;
        const bool is_there =
            (known->position - body().spot.position).norm() < reach || (is_under_way && !body().is_walking);
        if (is_there && cognition.has_in_sight(person_, topic)) {
            stop_searching();
            context_->crowd.halt(person_);
            context_->crowd.face(person_, known->position);
            cognition.appraise(person_, {.desirability = 0.4});
            return true;
        }
        if (is_under_way && body().is_walking) return false;
        self_.focus = known->position;
        if (!is_there && context_->planner.send_to(person_, known->position, 2 * reach)) {
            stop_searching();
            return false;
        }
        // They cannot get nearer, and it is not in sight.
        if (!cognition.has_in_sight(person_, topic))
            cognition[person_].memory.learn({topic, Source::seen, false, known->position, now()});
    }
    search_for({topic});
    return false;
}

}  // namespace simrob::host
