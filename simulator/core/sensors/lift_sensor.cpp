// The radio link by which a robot uses a lift: it tells where the nearest one is, and calls it to a floor.
#include <cmath>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class LiftSensor final : public Sensor {
public:
    explicit LiftSensor(Fields& fields) : range_(fields.number("range", rule::length.positive(), 10)) {
        std::vector<Measurand> record;
        for (const char* name : {"own_floor", "cabin_floor", "direction", "open", "passengers"}) {
            record.push_back({.name = name, .is_label = true});
        }
        set_record(record);
        spec.properties = {{"reach", range_}};
        actuator = {.kind = "lift", .value_count = 1};
    }

    void actuate(const View& view, std::span<const double> values) override {
        const std::optional<LiftStatus> status = nearest(view);
        if (status && values[0] >= 0 && values[0] < 1e6)
            view.scene.population->call_lift(status->lift, static_cast<std::size_t>(std::lround(values[0])));
    }

    void sample(View& view, Noise& /*noise*/, std::vector<double>& values) override {
        const std::optional<LiftStatus> status = nearest(view);
        if (!status) return values.assign(values.size(), invalid);
        values = {static_cast<double>(status->own_floor), static_cast<double>(status->cabin_floor),
                  static_cast<double>(status->direction), status->is_open ? 1.0 : 0.0,
                  static_cast<double>(status->passengers)};
    }

private:
    std::optional<LiftStatus> nearest(const View& view) const {
        const Pedestrians* population = view.scene.population;
        return population != nullptr ? population->lift_near(view.vehicle.pose.position, range_) : std::nullopt;
    }

    double range_;
};

const Registered<LiftSensor> lift_kind("lift",
                                       "The position of the nearest lift. It can also call that lift to a floor");

}  // namespace
}  // namespace simrob::host
