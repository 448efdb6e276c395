// Remembers what stopped a kinematic robot. While it tries the same move and nothing near it has stirred, the answer
// is the same to the bit, so a jam costs little.
#pragma once

#include <span>
#include <vector>

#include "core/physics/person_bodies.hpp"

namespace simrob::host {

class Standstill {
public:
    /// All that decides where a robot's move ends, other than the static geometry.
    class Attempt {
    public:
        /// `body` is a place in WorldState::body. `yaw` is not wrapped.
        void describe(const WorldState& world_state, const Neighbours& neighbours, std::size_t body,
                      std::span<const PersonBody> people, double yaw, const Arc& arc);
        bool operator==(const Attempt&) const = default;

    private:
        void add(const WorldState& world_state, const MovingBody& body);

        std::vector<double> figures_;
    };

    /// Whether the robot's last move came to nothing.
    bool holds() const { return !obstacles_.empty(); }
    bool foretells(const Attempt& attempt) const { return holds() && attempt == attempt_; }
    std::span<const Contact> obstacles() const { return obstacles_; }

    void begin(const Attempt& attempt, const std::vector<Contact>& obstacles);
    void end() { obstacles_.clear(); }

private:
    Attempt attempt_;
    std::vector<Contact> obstacles_;
};

}  // namespace simrob::host
