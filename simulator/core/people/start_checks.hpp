// What is settled before time starts: where everyone stands, and that they can get wherever they may be sent.
#pragma once

#include "core/people/place_access.hpp"
#include "core/people/walkable.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

/// What the walkable surface has to cover, and whom it has to fit.
NavmeshOrder order_for(const Scenario& scenario);

/// Counts each in at `access`. Throws InputError for one who has nowhere to stand.
std::vector<Spot> starting_spots(const WorldState& world_state, Walkable& surface, PlaceAccess& access);

/// Throws InputError at the first destination, place or seat that cannot be reached.
void check_reachability(const Scenario& scenario, Walkable& surface, std::span<const Spot> spots);

}  // namespace simrob::host
