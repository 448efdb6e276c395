// An ultrasonic ranger: the nearest echo inside a cone. The acoustic model adds mirrors, edges and other sonars.
#include "core/geometry/echo_finder.hpp"
#include "core/sensors/acoustics.hpp"
#include "core/sensors/range_sensor.hpp"

namespace simrob::host {
namespace {

class Sonar : public RangeSensor {
public:
    static Polymorphic<Sensor> make(Fields& fields, const SensorSite& site);

    explicit Sonar(Fields& fields) : RangeSensor(fields, 0.02, 4) {
        spec.field_of_view = fields.number("cone", rule::angle.between(0.01 * degree, 170 * degree), 30 * degree);
        wants_own_turn = fields.flag("sequenced", false);
        // What just touches the cone is in it, however it was rounded.
        pulse = {.half_angle = spec.field_of_view / 2 + parallel_sine,
                 .range = reach(),
                 .max_incidence =
                     fields.number("max_incidence", rule::angle.between(0.01 * degree, 90 * degree), 70 * degree)};
        cone_ = Cone(pulse.axis, pulse.half_angle);
        spec.properties.push_back({"max_incidence", pulse.max_incidence});
    }

protected:
    void aim(const View& view) {
        pulse.origin = view.pose.position;
        pulse.axis = view.pose.rotation.col(0);
    }

    FieldOfView field_of_view(const Pose& pose) const override {
        return {pose.position, reach(), cone_.aimed(pose.rotation.col(0))};
    }

    void measure(const View& view, std::span<double> distances) override {
        aim(view);
        thread_local EchoFinder finder;  // its working memory is too large for each sonar to have
        distances[0] = finder.find(pulse, view.geometry, view.shapes());
        if (distances[0] < infinity) echo = finder.echo();
    }

    Pulse pulse;

private:
    Cone cone_{Vec3::UnitX(), 0};
};

class AcousticSonar final : public Sonar {
public:
    AcousticSonar(Fields& fields, const SensorSite& site)
        : Sonar(fields),
          identity_(site.number),
          fading_(fields.number("fading", rule::share, 0)),
          rays_(rays_for(pulse.half_angle)) {
        pulse.smooth_incidence = std::min(smooth_incidence, pulse.max_incidence);
        pulse.edge_range = fields.number("edge_range", rule::length.at_least(0), spec.max_range / 3);
        spec.properties.push_back({"edge_range", pulse.edge_range});
    }

    /// A faint echo is heard in one pulse and missed in the next, as if the angles within which it hears were changing.
    void sample(View& view, Noise& noise, std::vector<double>& values) override {
        const Pulse usual = pulse;
        const double share = std::clamp(1 + noise.draw(fading_), 0.2, 1.8);
        pulse.half_angle = std::min(share * usual.half_angle, std::max(usual.half_angle, 85 * degree));
        pulse.max_incidence = std::min(share * usual.max_incidence, pi / 2);
        pulse.smooth_incidence *= share;
        Sonar::sample(view, noise, values);
        pulse = usual;
    }

    void emit(View& view) override {
        view.look_around(reach(), sees_self);
        aim(view);
        view.scene.media.sound.add(send_ping(view, pulse, rays_, identity_));
        has_emitted_ = true;
    }

private:
    /// Its sound is mirrored in all directions.
    FieldOfView field_of_view(const Pose& pose) const override { return {pose.position, reach()}; }

    void measure(const View& view, std::span<double> distances) override {
        Sonar::measure(view, distances);
        double& nearest = distances[0];
        const double direct = nearest;
        const Listener listener{view, pulse, spec.min_range, identity_};
        if (std::exchange(has_emitted_, false)) {
            view.scene.media.sound.visit_near(pulse.origin,
                                              [&](const Ping& ping) { nearest = listener.hear(ping, nearest); });
        } else {  // the first sample of a sonar that waits its turn
            nearest = listener.hear(send_ping(view, pulse, rays_, identity_), nearest);
        }
        if (nearest != direct) echo.reset();
    }

    std::size_t identity_;
    double fading_;
    std::vector<Vec3> rays_;
    bool has_emitted_ = false;
};

Polymorphic<Sensor> Sonar::make(Fields& fields, const SensorSite& site) {
    if (fields.choice("model", {"cone", "acoustic"}) == "acoustic") return AcousticSonar(fields, site);
    return Sonar(fields);
}

const Registered<Sonar> sonar_kind("sonar", "The distance to the nearest echo inside a cone");

}  // namespace
}  // namespace simrob::host
