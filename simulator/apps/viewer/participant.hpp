// The user's part in a shared run: all that their seat lets the window do to it. Nothing here waits or throws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/signals.hpp"
#include "core/people/intervention.hpp"

namespace simrob::host {

class Participant {
public:
    struct Grant {
        std::string seat;                   ///< as in "walk:ada"
        std::optional<std::size_t> robot;   ///< to drive
        std::optional<std::size_t> person;  ///< to walk
        bool directs = false;
    };

    struct Guest {
        std::string name;
        std::string seat;
    };

    virtual ~Participant() = default;

    virtual Grant grant() const = 0;
    virtual std::vector<Guest> guests() const = 0;
    /// Why something that was asked for was not done, once; or "".
    virtual std::string take_refusal() = 0;

    virtual void intervene(const Intervention& intervention) = 0;
    /// The robot stops unless this is repeated. Without a command, its controller drives again.
    virtual void drive(const std::optional<Command>& /*command*/) {}
    /// Without a point, they stop.
    virtual void walk(const std::optional<Vec3>& /*to*/) {}
};

}  // namespace simrob::host
