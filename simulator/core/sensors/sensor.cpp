#include "core/sensors/sensor.hpp"

#include <fmt/format.h>

#include "core/model/schedule.hpp"

namespace simrob::host {
namespace {

/// A sensor's `link` is a link or a frame on one.
void read_mounting(Fields& fields, const SensorSite& site, SensorSpec& spec) {
    spec.pose = fields.pose();
    const Value* name = fields.optional("link");
    if (name == nullptr) return;

    struct Mount {
        std::string name;
        std::size_t link;
        Pose pose;
    };
    std::vector<Mount> mounts;
    mounts.reserve(site.entry.description.frames.size());
    for (const Frame& frame : site.entry.description.frames) {  // first, since a URDF may have a link named `left`
        const Link& link = find_kind(site.robot.links, frame.link, "link");
        mounts.push_back({frame.name, static_cast<std::size_t>(&link - site.robot.links.data()), frame.pose});
    }
    for (std::size_t link = 0; link < site.robot.links.size(); ++link) {
        mounts.push_back({site.robot.links[link].name, link, {}});
    }
    const Mount& mount = find_kind(mounts, *name, "link");
    spec.link = mount.link;
    spec.pose = mount.pose * spec.pose;
}

void read_timing(Fields& fields, const Scenario& scenario, Sensor& sensor) {
    SensorSpec& spec = sensor.spec;
    spec.rate = fields.number("rate", rule::frequency, scenario.control_rate);
    if (!fits_step(spec.rate, scenario.step)) {
        fields.required("rate").fail(
            fmt::format("{:g} Hz needs a physics step of at most {:g} s; lower `rate` or `physics.step`", spec.rate,
                        1 / spec.rate));
    }
    spec.phase = fields.number("phase", rule::time.between(0, 1 / spec.rate), 0);
    if (spec.phase > 0 && sensor.wants_own_turn)
        fields.required("phase").fail("`sequenced` sets the phase; remove either `phase` or `sequenced`");
}

}  // namespace

void Sensor::set_record(std::vector<Measurand> fields, std::optional<std::size_t> records) {
    measurands = std::move(fields);
    spec.lists_records = records.has_value();
    for (std::size_t record = 0; record < records.value_or(1); ++record) {
        for (const Measurand& field : measurands) {
            spec.value_names.push_back(records ? fmt::format("{}[{}]", field.name, record) : field.name);
        }
    }
    spec.value_count = spec.value_names.size();
}

Vec3 read_sigmas(Fields& fields, const std::string& key, const NumberRule& rule) {
    const Value* given = fields.optional(key);
    if (given == nullptr) return Vec3::Zero();
    if (given->is_list()) return Vec3(read_numbers(*given, 3, rule.at_least(0), "[x, y, z]").data());
    return Vec3::Constant(rule.at_least(0).read(*given));
}

Polymorphic<Sensor> make_sensor(Fields& fields, const SensorSite& site) {
    fields.section("preset");  // already unfolded, but worth suggesting
    const RegisteredKind& kind =
        find_registered(RegisteredKind::Family::sensor, fields.required("type"), site.entry.description.kinds);
    Polymorphic<Sensor> sensor = std::get<SensorFactory>(kind.factory)(fields, site);

    SensorSpec& spec = sensor->spec;
    if (sensor->measurands.empty() || (!spec.value_names.empty() && spec.value_names.size() != spec.value_count)) {
        fields.required("type").fail(fmt::format(
            "the kind '{}' needs fixing: `set_record` takes a name for each value, and sets `value_count`", kind.name));
    }
    if (spec.gives_image()) spec.value_count = 0;
    spec.kind = kind.name;
    spec.name = fields.text("name", spec.kind);
    if (sensor->actuator) sensor->actuator->name = spec.name;
    read_mounting(fields, site, spec);
    read_timing(fields, site.scenario(), *sensor);
    return sensor;
}

}  // namespace simrob::host
