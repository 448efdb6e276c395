#include "simrob/pin_watcher.hpp"

#include <util/atomic.h>

namespace simrob {
namespace {

PinWatcher* first_watcher = nullptr;

}  // namespace

void PinWatcher::tell_all() {
    for (PinWatcher* watcher = first_watcher; watcher != nullptr; watcher = watcher->next_) {
        watcher->check_pins();
    }
}

void PinWatcher::watch(const InputPin& pin) {
    pinMode(pin.number, INPUT_PULLUP);
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        if (!is_listed_) {
            next_ = first_watcher;
            first_watcher = this;
            is_listed_ = true;
        }
        *digitalPinToPCMSK(pin.number) |= _BV(digitalPinToPCMSKbit(pin.number));
        PCICR |= _BV(digitalPinToPCICRbit(pin.number));
    }
}

}  // namespace simrob

// There is one interrupt for each of the three ports.
ISR(PCINT0_vect) {
    simrob::PinWatcher::tell_all();
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));
