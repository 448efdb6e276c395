// A piece of a robot. Derive from this to add a sensor or an actuator of your own.
#pragma once

#include <stdint.h>

namespace simrob {

class Link;

class Component {
public:
    /// Sets up its pins, and adds its parts to the link.
    virtual void begin(Link& link) = 0;
    /// Called about once a millisecond. It must not wait for anything.
    virtual void update(Link& link, uint32_t now) = 0;
    /// Turns its motors off at once. This may be called from an interrupt.
    virtual void halt() {}

protected:
    ~Component() = default;
};

}  // namespace simrob
