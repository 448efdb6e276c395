#include "core/physics/servo.hpp"

#include <algorithm>
#include <tuple>

#include "core/model/fields.hpp"

namespace simrob::host {

Servo::Servo(const Value& description) {
    Fields fields(description);
    spec = {.name = fields.text("name", "pan"), .kind = "servo", .least = -90 * degree, .most = 90 * degree};
    mount = fields.pose();
    if (const Value* range = fields.optional("range")) {
        std::tie(spec.least, spec.most) = read_interval(*range, rule::angle.between(-2 * pi, 2 * pi));
    }
    spec.max_rate = fields.number("speed", rule::turn_rate.between(1e-6, 50), 360 * degree);
    fields.finish();
    aim(0);
    angle_ = target_;
}

void Servo::aim(double angle) {
    target_ = std::clamp(angle, spec.least, spec.most);
}

void Servo::turn(double step) {
    angle_ = std::clamp(target_, angle_ - spec.max_rate * step, angle_ + spec.max_rate * step);
}

}  // namespace simrob::host
