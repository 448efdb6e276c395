// A quadrature encoder. It counts every edge of both signals, upwards when A leads B.
#pragma once

#include "simrob/pin_watcher.hpp"

namespace simrob {

struct EncoderPins {
    uint8_t a;
    uint8_t b;
};

class Encoder final : public PinWatcher {
public:
    Encoder(EncoderPins pins, double ticks_per_turn) : ticks(ticks_per_turn), a_(pins.a), b_(pins.b) {}

    void begin();
    int32_t count() const;

    const double ticks;  ///< in one turn of the wheel

private:
    void check_pins() override;
    uint8_t read_quarter() const;

    InputPin a_;
    InputPin b_;
    uint8_t quarter_ = 0;
    volatile int32_t count_ = 0;
};

}  // namespace simrob
