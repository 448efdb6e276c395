#include "simrob/robot.hpp"

#include <Arduino.h>
#include <avr/sleep.h>
#include <util/atomic.h>

namespace simrob {
namespace {

Robot* guarded_robot = nullptr;

void feed_watchdog() {
    asm volatile("wdr");
}

/// The watchdog only interrupts. If it reset the board, a Nano's old bootloader would start over for ever.
void start_watchdog(Robot& robot) {
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        guarded_robot = &robot;
        feed_watchdog();
        MCUSR = 0;
        WDTCSR = _BV(WDCE) | _BV(WDE);               // unlocks it for four cycles
        WDTCSR = _BV(WDIE) | _BV(WDP1) | _BV(WDP0);  // after 125 ms
    }
}

/// Timers, the serial port and interrupts go on meanwhile. By the data sheet, an enabled ADC starts a conversion on
/// entering idle mode, and keeps its channel until that ends. The next analogRead could then get the last one's pin.
void sleep_until_next_millisecond() {
    const uint8_t adc_enabled = ADCSRA & _BV(ADEN);
    ADCSRA &= ~_BV(ADEN);
    set_sleep_mode(SLEEP_MODE_IDLE);
    for (const uint32_t start = millis(); millis() == start;) {
        sleep_mode();
    }
    ADCSRA |= adc_enabled;
}

}  // namespace

void Robot::begin() {
    for (Component* component : components_) {
        component->begin(link_);
    }
    link_.begin();
    start_watchdog(*this);
}

void Robot::update() {
    feed_watchdog();
    const bool was_running = link_.is_running();
    link_.update(micros());
    if (was_running && !link_.is_running()) halt();
    for (Component* component : components_) {
        component->update(link_, micros());
    }
    sleep_until_next_millisecond();
}

void Robot::halt() {
    for (Component* component : components_) {
        component->halt();
    }
}

}  // namespace simrob

// The sketch has hung. It is not let go on, since it might have been about to start a motor.
ISR(WDT_vect) {
    simrob::guarded_robot->halt();
    while (true) {
        sleep_mode();
    }
}
