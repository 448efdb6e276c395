// What is settled before time starts: where everyone stands, and that they can get wherever they may be sent.
#pragma once

#include "actors/gates.hpp"
#include "actors/walkable.hpp"
#include "physics/arena.hpp"

namespace simrob {

/// What the walkable surface has to cover, and whom it has to fit.
NavmeshOrder order_for(const Scenario& scenario);

/// Counts each in at `gates`. Throws InputError for one who has nowhere to stand.
std::vector<Spot> starting_spots(const Arena& arena, Walkable& surface, Gates& gates);

/// Throws InputError at the first destination or place that cannot be reached.
void check_reachability(const Scenario& scenario, Walkable& surface, std::span<const Spot> spots);

}  // namespace simrob
