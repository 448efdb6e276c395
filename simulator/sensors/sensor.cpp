#include "sensors/sensor.hpp"

#include <fmt/format.h>

#include <array>

#include "model/schedule.hpp"

namespace simrob {
namespace {

struct SensorKind {
    std::string_view name;
    std::unique_ptr<Sensor> (*make)(Fields&, const RobotModel&);
};

constexpr auto sensor_kinds = std::to_array<SensorKind>({
    {"sonar", make_sonar},
    {"infrared", make_infrared},
    {"laser", make_laser},
    {"encoder", make_encoder},
});

}  // namespace

std::unique_ptr<Sensor> make_sensor(const Value& description, const RobotModel& robot, const Scenario& scenario) {
    Fields fields(description);
    const SensorKind& kind = find_kind(sensor_kinds, fields.required("type"), "sensor type");
    std::unique_ptr<Sensor> sensor = kind.make(fields, robot);

    SensorSpec& spec = sensor->spec;
    spec.kind = kind.name;
    spec.name = fields.text("name", spec.kind);
    spec.pose = fields.pose();
    if (const Value* link = fields.optional("link")) {
        spec.link = static_cast<std::size_t>(&find_kind(robot.links, *link, "link") - robot.links.data());
    }
    spec.rate = fields.number("rate", rule::frequency, scenario.control_rate);
    if (!fits_step(spec.rate, scenario.step)) {
        fields.required("rate").fail(
            fmt::format("{:g} Hz needs a physics step of at most {:g} s; lower `rate` or "
                        "`physics.step`",
                        spec.rate, 1 / spec.rate));
    }
    fields.finish();
    return sensor;
}

}  // namespace simrob
