// Something that is told by an interrupt when its pins change. Any pin will do but A6 and A7.
#pragma once

#include "simrob/input_pin.hpp"

namespace simrob {

class PinWatcher {
public:
    /// For the interrupt.
    static void tell_all();

protected:
    ~PinWatcher() = default;

    /// Makes the pin an input with a pull-up, so that it is steady when unplugged.
    void watch(const InputPin& pin);

private:
    /// Runs in the interrupt, and for other watchers' pins too.
    virtual void check_pins() = 0;

    PinWatcher* next_ = nullptr;
    bool is_listed_ = false;
};

}  // namespace simrob
