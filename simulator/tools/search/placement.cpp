#include "tools/search/placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/yaml/flow_text.hpp"
#include "tools/search/portable_name.hpp"

namespace simrob::host::search {
namespace {

std::string kind_of_sensor(const Value& sensor, AssetCache& assets) {
    if (const Value* type = sensor.find("type")) return lower_case(type->as_text());
    const Value* preset = sensor.find("preset");
    if (preset == nullptr) sensor.fail("say which sensor to place, as in {preset: hc-sr04} or {type: sonar}");
    return kind_of_sensor(assets.read_document(*preset, FileKind::preset), assets);
}

/// As finely as one can mount it.
double to_nearest(double step, double value) {
    return std::round(value / step) * step + 0.0;
}

std::string quoted(const std::string& name) {
    return as_flow_text(Value::scalar(name, {}));
}

/// A mapping without its braces.
std::string keys_text(const Value& mapping) {
    const std::string text = as_flow_text(mapping);
    return text.substr(1, text.size() - 2);
}

std::string pose_text(const Mount& mount) {
    return fmt::format("at: [{:g}, {:g}, {:g}], yaw: {:g}deg, pitch: {:g}deg", mount.at.x(), mount.at.y(), mount.at.z(),
                       mount.yaw / degree, mount.pitch / degree);
}

}  // namespace

Placement::Placement(const Value& section, const Value& robot, const RobotDescription& description,
                     AssetCache& assets) {
    Fields fields(section);
    read_sensor(fields, assets);
    if (fields.flag("replace", true)) read_own(robot, description, assets);
    std::ranges::transform(*description.sensors, std::back_inserter(taken_names_), &Value::item_name);
    if (sensor_.is_null() && own_.empty())
        section.fail("the robot has no sonar to move; say what to place, as in `sensor: {preset: hc-sr04}`");

    std::vector<std::string> names(own_.size());
    std::ranges::transform(own_, names.begin(), &OwnSensor::name);
    const Value& keep = fields.section("keep");
    for (const Value& name : keep.is_scalar() ? std::vector{keep} : keep.as_list()) {
        own_[find_name(names, name, "sensor")].is_kept = true;
    }

    const auto kept = static_cast<double>(std::ranges::count_if(own_, &OwnSensor::is_kept));
    const NumberRule count_rule = rule::number.between(std::max(kept, 1.0), 32);
    const Value* count = own_.empty() ? &fields.required("count") : fields.optional("count");
    fewest = most = own_.size();
    if (count != nullptr) {
        if (count->is_list()) read_interval(*count, count_rule);
        fewest = count_rule.read_whole(count->is_list() ? count->children.front() : *count);
        most = count_rule.read_whole(count->is_list() ? count->children.back() : *count);
    }
    spacing_ = fields.number("spacing", rule::length.at_least(0), 0);
    regions_.emplace(fields, description.body, names);

    if (fields.optional("start") != nullptr || own_.empty()) {
        start_ = even(fields.whole_number("start", count_rule, static_cast<int>(most)));
    } else {
        std::ranges::transform(names, std::back_inserter(start_), [](const auto& name) { return PlacedSensor{name}; });
    }
    fields.finish();
    even(std::max(most, own_.size()));  // fails if a sensor has no region

    Bounds bounds;
    for (const BodyPart& part : description.body) {
        bounds.extend(part.solid.bounds());
    }
    robot_length = bounds.sizes().x();
}

void Placement::read_sensor(Fields& fields, AssetCache& assets) {
    const Value* sensor = fields.optional("sensor");
    kind = sensor != nullptr ? kind_of_sensor(*sensor, assets) : "sonar";
    if (sensor == nullptr) return;
    sensor_ = *sensor;
    for (const char* key : {"name", "at", "yaw", "pitch", "link", "repeat"}) {
        if (const Value* given = sensor_.find(key)) given->fail("the search sets this; leave it out");
    }
    if (Value* preset = sensor_.find("preset")) preset->text = portable_name(*preset, FileKind::preset, assets);
}

void Placement::read_own(const Value& robot, const RobotDescription& description, AssetCache& assets) {
    std::vector<std::string> items;
    const Value document = assets.read_document(robot, FileKind::robot);
    for (const Value& sensor : Fields(document).section("sensors").as_list()) {
        if (sensor.find("remove") != nullptr || kind_of_sensor(sensor, assets) != kind) continue;
        if (sensor.item_name().empty()) sensor.fail("give this sensor a `name`, so that the study can move it");
        (sensor.find("repeat") != nullptr ? repeating_items_ : items).push_back(sensor.item_name());
    }
    for (const Value& sensor : *description.sensors) {
        if (kind_of_sensor(sensor, assets) != kind) continue;
        Pose pose = Fields(sensor).pose();
        const Value* link = sensor.find("link");
        const auto frame = std::ranges::find(description.frames, link != nullptr ? link->text : "", &Frame::name);
        const bool is_on_frame = frame != description.frames.end();
        if (is_on_frame) pose = frame->pose * pose;
        const Value* carrier = is_on_frame ? &frame->link : link;
        OwnSensor own{.name = sensor.item_name(),
                      .mount = {pose.position, pose.yaw(), std::asin(-pose.rotation(2, 0))},
                      .keys = sensor,
                      .is_repeated = std::ranges::count(items, sensor.item_name()) == 0,
                      .is_kept = carrier != nullptr && lower_case(carrier->text) != "body"};  // as on a servo
        own.keys.take("name");
        own.keys.take("preset");
        own_.push_back(std::move(own));
    }
}

const Placement::OwnSensor* Placement::find_own(const std::string& name) const {
    const auto own = std::ranges::find(own_, name, &OwnSensor::name);
    return own != own_.end() ? &*own : nullptr;
}

bool Placement::is_kept(const PlacedSensor& sensor) const {
    const OwnSensor* own = find_own(sensor.name);
    return own != nullptr && own->is_kept;
}

std::string Placement::free_name(const Layout& layout) const {
    const auto is_free = [&](const std::string& name) {
        return std::ranges::count(layout, name, &PlacedSensor::name) == 0;
    };
    if (const auto own = std::ranges::find_if(own_, is_free, &OwnSensor::name); own != own_.end()) return own->name;
    for (std::size_t number = 1;; ++number) {
        std::string name = fmt::format("placed_{}", number);
        if (is_free(name) && std::ranges::count(taken_names_, name) == 0) return name;
    }
}

Layout Placement::even(std::size_t count) const {
    Layout layout;
    for (const OwnSensor& own : own_) {
        if (own.is_kept) layout.push_back({own.name});
    }
    const std::size_t movable = count - layout.size();
    for (std::size_t i = 0; i < movable; ++i) {
        const std::string name = free_name(layout);
        layout.push_back({name, regions_->plain_genes(name, static_cast<double>(i) / static_cast<double>(movable))});
    }
    return layout;
}

SensorGenes Placement::genes_of(const PlacedSensor& sensor) const {
    return sensor.genes ? *sensor.genes : regions_->genes_near(sensor.name, mount_of(sensor));
}

Mount Placement::mount_of(const PlacedSensor& sensor) const {
    if (!sensor.genes) return find_own(sensor.name)->mount;
    const Mount exact = regions_->mount_for(sensor.name, *sensor.genes);
    return {exact.at.unaryExpr([](double metres) { return to_nearest(1e-3, metres); }), to_nearest(degree, exact.yaw),
            to_nearest(degree, exact.pitch)};
}

bool Placement::can_be_built(const Layout& layout) const {
    for (auto one = layout.begin(); one != layout.end() && spacing_ > 0; ++one) {
        for (auto other = layout.begin(); other != one; ++other) {
            if ((one->genes || other->genes) && (mount_of(*one).at - mount_of(*other).at).norm() < spacing_)
                return false;
        }
    }
    return true;
}

std::vector<std::string> Placement::sensor_items(const Layout& layout) const {
    std::vector<std::string> items;
    const auto remove = [&](const std::string& name) {
        items.push_back(fmt::format("{{name: {}, remove: true}}", quoted(name)));
    };
    std::ranges::for_each(repeating_items_, remove);
    for (const OwnSensor& own : own_) {
        if (!own.is_repeated && std::ranges::count(layout, own.name, &PlacedSensor::name) == 0) remove(own.name);
    }
    for (const PlacedSensor& sensor : layout) {
        if (const std::vector<std::string> keys = changed_keys(sensor); !keys.empty())
            items.push_back(fmt::format("{{name: {}, {}}}", quoted(sensor.name), fmt::join(keys, ", ")));
    }
    return items;
}

std::vector<std::string> Placement::changed_keys(const PlacedSensor& sensor) const {
    const OwnSensor* own = find_own(sensor.name);
    Value keys = Value::empty(Value::Kind::map, {});
    if (own != nullptr && own->is_repeated) keys = own->keys;
    if (own == nullptr && sensor_.is_null()) keys = own_.front().keys;
    std::ranges::for_each(sensor_.children, [&](const Value& entry) { keys.put(entry); });
    std::vector<std::string> parts;
    if (sensor.genes) {
        parts.push_back(pose_text(mount_of(sensor)));
        for (const char* key : {"at", "yaw", "pitch", "link"}) {
            keys.take(key);
        }
        if (own != nullptr && own->keys.find("link") != nullptr) parts.emplace_back("link: body");
    }
    keys.take(sensor.flaw.substr(0, sensor.flaw.find(':')));
    if (!keys.children.empty()) parts.push_back(keys_text(keys));
    if (!sensor.flaw.empty()) parts.push_back(sensor.flaw);
    return parts;
}

}  // namespace simrob::host::search
