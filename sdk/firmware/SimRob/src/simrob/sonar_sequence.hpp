// Fires sonars in turn, so that none hears another.
#pragma once

#include "simrob/component.hpp"
#include "simrob/list.hpp"
#include "simrob/sonar.hpp"
#include "simrob/ticker.hpp"

namespace simrob {

class SonarSequence final : public Component {
public:
    /// `rate` is that of each sonar. Leave 50 ms for each turn, in which its echoes die away.
    SonarSequence(List<Sonar> sonars, double rate)
        : sonars_(sonars), turns_(rate * sonars.size()), current_(sonars.end() - 1) {}

    void begin(Link& link) override {
        for (Sonar& sonar : sonars_) {
            sonar.begin(link);
        }
    }

    void update(Link& link, uint32_t now) override {
        current_->update(link, now);
        if (!current_->is_idle() || !turns_.take_due(now)) return;
        if (++current_ == sonars_.end()) current_ = sonars_.begin();
        current_->fire(now);
    }

private:
    List<Sonar> sonars_;
    Ticker turns_;
    Sonar* current_;
};

}  // namespace simrob
