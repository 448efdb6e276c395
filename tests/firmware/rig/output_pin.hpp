// The level that a pin of the emulated chip puts out, from its port or from a timer.
//
// simavr's own signal for a pin will not do: any write to the port cuts a timer's pulse short.
#pragma once

#include <avr_ioport.h>
#include <avr_timer.h>

#include <functional>

namespace simrob::host::rig {

class OutputPin {
public:
    /// `listener` gets each new level. A pin that is an input counts as low.
    OutputPin(avr_t* avr, char port, int bit, std::function<void(bool)> listener);
    OutputPin(const OutputPin&) = delete;

private:
    void follow_timer(avr_timer_t& timer, int channel);
    void follow_register(avr_io_addr_t address);
    void refresh();

    avr_t* avr_;
    const avr_ioport_t* port_ = nullptr;
    int bit_;
    std::function<void(bool)> listener_;
    avr_timer_comp_t* comparator_ = nullptr;  ///< of the timer that can drive it, if there is one
    bool timer_is_high_ = false;
    bool is_high_ = false;
};

}  // namespace simrob::host::rig
