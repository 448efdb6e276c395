// An infrared ranger: one narrow beam. With a `curve` it is a triangulating one, which mistakes what is too close.
#include <algorithm>

#include "core/sensors/range_sensor.hpp"
#include "core/sensors/voltage_curve.hpp"

namespace simrob::host {
namespace {

class Infrared : public RangeSensor {
public:
    static Polymorphic<Sensor> make(Fields& fields, const SensorSite& site);

    explicit Infrared(Fields& fields) : RangeSensor(fields, 0.1, 0.8) {
        spec.field_of_view = fields.number("cone", rule::angle.between(0, 170 * degree), 0);
    }

protected:
    /// Along its axis, and two rings of rays across its cone.
    double nearest(const View& view, double range) const {
        constexpr int rays_in_ring = 8;
        double distance = view.shine(view.pose.rotation.col(0), range).distance;
        for (int ray = 0; ray < 2 * rays_in_ring && spec.field_of_view > 0; ++ray) {
            const double off_axis = spec.field_of_view / (ray < rays_in_ring ? 2 : 4);
            const Vec3 aim = rotation_from(0, 0, 2 * pi * ray / rays_in_ring) * rotation_from(off_axis).col(0);
            distance = std::min(distance, view.shine(view.pose.turn_to_parent(aim), range).distance);
        }
        return distance;
    }

private:
    void measure(const View& view, std::span<double> distances) override { distances[0] = nearest(view, reach()); }
};

class TriangulatingInfrared final : public Infrared {
public:
    TriangulatingInfrared(Fields& fields, const Value& curve)
        : Infrared(fields),
          curve_(curve),
          volt_sigma_(fields.number("volt_sigma", rule::number.at_least(0), 0)),
          gives_volts_(fields.choice("output", {"range", "volts"}) == "volts"),
          reach_(4 * spec.max_range) {
        spec.properties.push_back({"volt_sigma", volt_sigma_});
        if (!gives_volts_) return;
        for (const char* key : {"sigma", "relative_sigma", "dropout"}) {
            if (const Value* unused = fields.optional(key))
                unused->fail("this key is for ranges, and this sensor gives volts; use `volt_sigma`");
        }
        measurands = {{"volts"}};
        spec.sigma = volt_sigma_;
        spec.min_range = spec.max_range = 0;
    }

    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        view.look_around(reach_, sees_self);
        const bool is_buried = view.is_buried();
        const double distance = is_buried ? 0 : nearest(view, reach_);
        values[0] = std::max(curve_.volts_at(distance) + noise.draw(volt_sigma_), 0.0);
        if (gives_volts_) return;

        const double range = curve_.distance_for(values[0]);
        values[0] = is_buried ? -infinity : range <= reach() ? range : infinity;
        add_errors(noise, values);
    }

    void confine(std::span<double> values) const override {
        if (!gives_volts_) RangeSensor::confine(values);
        if (gives_volts_) values[0] = std::max(values[0], 0.0);
    }

private:
    VoltageCurve curve_;
    double volt_sigma_;
    bool gives_volts_;
    double reach_;  ///< the voltage goes on falling beyond the rated range
};

Polymorphic<Sensor> Infrared::make(Fields& fields, const SensorSite& /*site*/) {
    if (const Value* curve = fields.optional("curve")) return TriangulatingInfrared(fields, *curve);
    if (const Value* output = fields.mapping().find("output")) {
        output->fail("this needs a voltage `curve`; add one, or a preset such as gp2y0a21");
    }
    return Infrared(fields);
}

const Registered<Infrared> infrared_kind("infrared", "The distance to the nearest object along one ray");

}  // namespace
}  // namespace simrob::host
