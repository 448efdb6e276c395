#include "simrob/infrared.hpp"

#include <Arduino.h>

#include "simrob/link.hpp"

namespace simrob {
namespace {

constexpr double volts_per_step = 5.0 / 1024;

/// Between two points, the voltage is linear in 1 / distance.
double distance_between(const CurvePoint& near, const CurvePoint& far, double volts) {
    const double share = (near.volts - volts) / (near.volts - far.volts);
    return 1 / ((1 - share) / near.distance + share / far.distance);
}

}  // namespace

void Infrared::begin(Link& link) {
    part_ = link.add_sensor(name_, "infrared");
}

void Infrared::update(Link& link, uint32_t now) {
    if (!samples_.take_due(now)) return;
    const double volts = (analogRead(pin_) + 0.5) * volts_per_step;  // the converter rounds down
    link.send(part_, now, range_for(volts));
}

double Infrared::range_for(double volts) const {
    for (const CurvePoint* far = model_.curve.begin() + 1; far != model_.curve.end(); ++far) {
        if (volts < far->volts) continue;
        const double range = distance_between(far[-1], *far, volts);
        if (range < model_.min_range) return -INFINITY;
        return range <= model_.max_range ? range : INFINITY;
    }
    return INFINITY;
}

}  // namespace simrob
