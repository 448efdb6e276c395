// An HC-SR04. Soon after a trigger it raises its echo pin, for as long as the sound is under way.
#pragma once

#include "simrob/link.hpp"
#include "simrob/pin_watcher.hpp"

namespace simrob {

struct SonarPins {
    uint8_t trigger;
    uint8_t echo;
};

class Sonar final : public PinWatcher {
public:
    Sonar(const char* name, SonarPins pins) : name_(name), trigger_(pins.trigger), echo_(pins.echo) {}

    void begin(Link& link);
    void fire(uint32_t now);
    /// Sends the range once it is known, which is within 30 ms of firing.
    void update(Link& link, uint32_t now);
    bool is_idle() const { return phase_ == Phase::idle; }

private:
    enum class Phase : uint8_t { idle, unready, fired, listening, heard };

    void check_pins() override;
    double range_after(Phase phase) const;

    const char* name_;
    uint8_t trigger_;
    InputPin echo_;
    uint8_t part_ = 0;
    uint32_t fired_at_ = 0;

    // Shared with the interrupt.
    volatile Phase phase_ = Phase::idle;
    volatile uint32_t rose_at_ = 0;
    volatile uint32_t fell_at_ = 0;
};

}  // namespace simrob
