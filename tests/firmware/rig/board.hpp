// A microcontroller that runs its firmware in simulated time.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runtime/link/device.hpp"

namespace simrob::host::rig {

class Board {
public:
    virtual ~Board() = default;

    /// By their numbers.
    virtual std::vector<std::string> pin_names() const = 0;

    virtual Micros now() const = 0;
    virtual void run_until(Micros time) = 0;
    /// `action` happens during a later `run_until`.
    virtual void schedule(Micros time, std::function<void()> action) = 0;

    /// `listener` gets the new level whenever the firmware changes this pin.
    virtual void on_change(int pin, std::function<void(bool)> listener) = 0;
    virtual void set_level(int pin, bool is_high) = 0;
    virtual void set_volts(int pin, double volts) = 0;

    // Its serial port.
    virtual void receive(std::string_view bytes) = 0;
    virtual std::string take_output() = 0;

    /// Sends the firmware into an endless loop.
    virtual void hang() = 0;
    /// What it knows of the firmware's use of memory, in bytes.
    virtual std::map<std::string, std::size_t> memory_use() const { return {}; }
};

}  // namespace simrob::host::rig
