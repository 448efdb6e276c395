// Runs a robot's components and its link. A sketch has one.
#pragma once

#include "simrob/component.hpp"
#include "simrob/link.hpp"
#include "simrob/list.hpp"

namespace simrob {

class Robot {
public:
    /// One of the components must be a drive. Put it first, so that its motors are the first thing to be turned off.
    Robot(const char* name, List<Component* const> components) : link_(name), components_(components) {}

    /// Call from `setup`.
    void begin();
    /// Call from `loop`. If 125 ms pass without a call, the motors stop until the board is reset.
    void update();

    void halt();

private:
    Link link_;
    List<Component* const> components_;
};

}  // namespace simrob
