// A Sharp infrared ranger on an analogue pin.
#pragma once

#include "simrob/component.hpp"
#include "simrob/list.hpp"
#include "simrob/ticker.hpp"

namespace simrob {

struct CurvePoint {
    double distance;
    double volts;
};

/// As in a sensor preset.
struct InfraredModel {
    double min_range;
    double max_range;
    List<const CurvePoint> curve;  ///< from its peak to `max_range`, with the voltage falling
};

constexpr CurvePoint gp2y0a21_curve[] = {{0.06, 3.15}, {0.1, 2.3}, {0.2, 1.3}, {0.4, 0.74}, {0.8, 0.4}};
constexpr InfraredModel gp2y0a21 = {0.1, 0.8, {gp2y0a21_curve}};

class Infrared final : public Component {
public:
    /// `model` must outlive this.
    Infrared(const char* name, uint8_t pin, const InfraredModel& model, double rate)
        : name_(name), pin_(pin), model_(model), samples_(rate) {}

    void begin(Link& link) override;
    void update(Link& link, uint32_t now) override;

private:
    double range_for(double volts) const;

    const char* name_;
    uint8_t pin_;
    const InfraredModel& model_;
    Ticker samples_;
    uint8_t part_ = 0;
};

}  // namespace simrob
