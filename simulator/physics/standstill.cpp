#include "physics/standstill.hpp"

namespace simrob {

void Standstill::Attempt::describe(const Arena& arena, const Neighbours& neighbours, std::size_t mover,
                                   std::span<const PersonBody> people, double yaw, const Arc& arc) {
    figures_.assign({yaw, arc.distance, arc.turn});
    add(arena, *arena.movers[mover]);
    for (const std::size_t neighbour : neighbours.of(mover)) {
        add(arena, *arena.movers[neighbour]);
    }
    for (const PersonBody& person : people) {
        figures_.insert(figures_.end(), person.start.begin(), person.start.end());
    }
}

/// The engine turns things about the vertical alone, so two entries of a rotation show any change.
void Standstill::Attempt::add(const Arena& arena, const Mover& mover) {
    const auto& [at, rotation] = mover.pose;
    const double steer = arena.is_robot(mover.id) ? arena.vehicle(mover.id).true_steer() : 0;
    figures_.insert(figures_.end(),
                    {static_cast<double>(mover.id), at.x(), at.y(), at.z(), rotation(0, 0), rotation(1, 0), steer});
}

void Standstill::begin(const Attempt& attempt, const std::vector<Contact>& obstacles) {
    attempt_ = attempt;
    obstacles_ = obstacles;
}

}  // namespace simrob
