#include "core/people/place_access.hpp"

#include <utility>

namespace simrob::host {

PlaceAccess::PlaceAccess(std::span<const Place> places, double clock) : places_(places), holds_(places.size()) {
    for (PlaceId id = 0; id < places.size(); ++id) {
        states_.push_back({.capacity = places[id].capacity});
        if (!places[id].hours.empty()) by_hours_.push_back(id);
    }
    keep_hours(clock);
}

bool PlaceAccess::keep_hours(double clock) {
    for (const PlaceId id : by_hours_) {
        const bool is_open = places_[id].keeps_open_at(clock);
        if (std::exchange(states_[id].is_open, is_open) && !is_open) has_closed_ = true;
    }
    return std::exchange(has_closed_, false);
}

void PlaceAccess::set_open(PlaceId place, bool is_open) {
    std::erase(by_hours_, place);
    states_[place].is_open = is_open;
    has_closed_ = has_closed_ || !is_open;
}

void PlaceAccess::hold(PlaceId place, bool holds) {
    holds_[place] += holds ? 1 : -1;
    states_[place].is_held = holds_[place] > 0;
}

bool PlaceAccess::is_open(PlaceId place) const {
    for (; place != no_place; place = places_[place].parent) {
        if (!states_[place].is_open) return false;
    }
    return true;
}

PlaceId PlaceAccess::barrier(PlaceId from, PlaceId to, bool heeds_holds) const {
    PlaceId found = no_place;
    for (; to != no_place && !is_within(from, to); to = places_[to].parent) {
        if (!states_[to].is_open || is_full(to) || (heeds_holds && states_[to].is_held)) found = to;
    }
    return found;
}

void PlaceAccess::move(PlaceId from, PlaceId to) {
    for (; from != no_place; from = places_[from].parent) {
        --states_[from].occupants;
    }
    for (; to != no_place; to = places_[to].parent) {
        ++states_[to].occupants;
    }
}

}  // namespace simrob::host
