// Remembers what stopped a kinematic robot. While it tries the same move and nothing near it has stirred, the answer
// is the same to the bit, so a jam costs little.
#pragma once

#include <span>
#include <vector>

#include "physics/person_bodies.hpp"

namespace simrob {

class Standstill {
public:
    /// All that decides where a robot's move ends, other than the scenery.
    class Attempt {
    public:
        /// `mover` is a place in Arena::movers. `yaw` is not wrapped.
        void describe(const Arena& arena, const Neighbours& neighbours, std::size_t mover,
                      std::span<const PersonBody> people, double yaw, const Arc& arc);
        bool operator==(const Attempt&) const = default;

    private:
        void add(const Arena& arena, const Mover& mover);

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

}  // namespace simrob
