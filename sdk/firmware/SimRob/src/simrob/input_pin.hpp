// A digital input that is quick enough to read in an interrupt, which digitalRead is not.
#pragma once

#include <Arduino.h>

namespace simrob {

class InputPin {
public:
    explicit InputPin(uint8_t pin)
        : number(pin), port_(portInputRegister(digitalPinToPort(pin))), mask_(digitalPinToBitMask(pin)) {}

    bool is_high() const { return (*port_ & mask_) != 0; }

    const uint8_t number;

private:
    const volatile uint8_t* port_;
    uint8_t mask_;
};

}  // namespace simrob
