#include "core/physics/standstill.hpp"

namespace simrob::host {

void Standstill::Attempt::describe(const WorldState& world_state, const Neighbours& neighbours, std::size_t body,
                                   std::span<const PersonBody> people, double yaw, const Arc& arc) {
    figures_.assign({yaw, arc.distance, arc.turn, arc.left});
    add(world_state, world_state.body(body));
    for (const std::size_t neighbour : neighbours.of(body)) {
        add(world_state, world_state.body(neighbour));
    }
    for (const PersonBody& person : people) {
        figures_.insert(figures_.end(), person.start.begin(), person.start.end());
    }
}

/// The engine turns things about the vertical alone, so two entries of a rotation show any change.
void Standstill::Attempt::add(const WorldState& world_state, const MovingBody& body) {
    const auto& [at, rotation] = body.pose;
    const double steer = world_state.is_robot(body.id) ? world_state.vehicle(body.id).true_steer() : 0;
    figures_.insert(figures_.end(),
                    {static_cast<double>(body.id), at.x(), at.y(), at.z(), rotation(0, 0), rotation(1, 0), steer});
}

void Standstill::begin(const Attempt& attempt, const std::vector<Contact>& obstacles) {
    attempt_ = attempt;
    obstacles_ = obstacles;
}

}  // namespace simrob::host
