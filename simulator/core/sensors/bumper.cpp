// A contact switch: 1 if something has pushed on its part of the robot since its last sample, and otherwise 0.
#include <utility>

#include "core/sensors/sensor.hpp"

namespace simrob::host {
namespace {

class Bumper final : public Sensor {
public:
    explicit Bumper(Fields& fields) : width_(fields.number("width", rule::length.positive(), infinity)) {
        tracks_every_step = true;
        measurands = {{.name = "pressed", .is_label = true}};
        spec.field_of_view = fields.number("fov", rule::angle.between(degree, 360 * degree), 160 * degree);
        if (width_ < infinity) spec.properties = {{"width", width_}};
    }

    void track(const View& view) override {
        // A flat wall touches a flat front at its two ends only, so what lies between two contacts is pressed too.
        const std::vector<Contact>& pressing = view.vehicle.pressing_on(spec.link);
        for (const Contact& one : pressing) {
            for (const Contact& other : pressing) {
                if (one.other != other.other || !faces(view, one) || !faces(view, other)) continue;
                pressed_ = pressed_ || (view.pose.to_local(one.point).y() <= width_ / 2 &&
                                        view.pose.to_local(other.point).y() >= -width_ / 2);
            }
        }
    }

    void sample(View& /*view*/, Noise& /*noise*/, std::vector<double>& values) override {
        values[0] = std::exchange(pressed_, false) ? 1 : 0;
    }

private:
    bool faces(const View& view, const Contact& contact) const {
        return -contact.normal.dot(view.pose.rotation.col(0)) >= std::cos(spec.field_of_view / 2) - 1e-9;
    }

    double width_;
    bool pressed_ = false;
};

const Registered<Bumper> bumper_kind("bumper", "A contact switch");

}  // namespace
}  // namespace simrob::host
