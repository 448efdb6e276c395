// Who has which seat. A person gives up a seat by going elsewhere, so a step of the crowd does nothing for seats.
#include "core/people/crowd.hpp"

namespace simrob::host {

std::optional<std::size_t> Crowd::user_of(const SeatId& seat) const {
    constexpr double reach = 0.5;  // m; someone who is pushed farther from a seat has lost it
    const auto last = state_.seat_users.find(seat);
    if (last == state_.seat_users.end()) return std::nullopt;
    const Walker& walker = state_.walkers[last->second];
    const bool is_there = (walker.spot.position - walker.journey.destination.position).norm() < reach;
    if (walker.journey.seat != seat || walker.is_lost() || !(walker.is_walking || is_there)) return std::nullopt;
    return last->second;
}

const Seat* Crowd::seat_under(std::size_t person) const {
    const Walker& walker = state_.walkers[person];
    const SeatId& seat = walker.journey.seat;
    if (walker.is_walking || seat.place == no_place || user_of(seat) != person) return nullptr;
    return &world_state_.scenario().script->places[seat.place].seats[seat.index];
}

}  // namespace simrob::host
