#include "io/editing/entry_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {
namespace {

constexpr double finest_step = 1e-6;  // m or rad

/// `earlier` stays if it means the same, so that it keeps its unit.
Value number_value(double number, const std::string& key, const Value* earlier) {
    if (earlier != nullptr && earlier->is_scalar() &&
        std::abs(read_quantity(*earlier).value - number) < 0.6 * finest_step)
        return *earlier;
    return MappingWriter({}).number(key, std::round(number / finest_step) * finest_step).mapping.take(key);
}

Value numbers_value(std::span<const double> numbers, const std::string& key, const Value* earlier) {
    Value list = Value::empty(Value::Kind::list, {}, key);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const bool was_given = earlier != nullptr && i < earlier->children.size();
        list.children.push_back(number_value(numbers[i], key, was_given ? &earlier->children[i] : nullptr));
    }
    return list;
}

Value point_value(const Vec3& point, const std::string& key, const Value* earlier) {
    return numbers_value({point.data(), std::abs(point.z()) < finest_step / 2 ? 2U : 3U}, key, earlier);
}

void write_angle(Value& item, const std::string& key, double angle) {
    const Value* earlier = item.find(key);
    if (earlier != nullptr && std::abs(wrap_angle(read_quantity(*earlier).value - angle)) < finest_step) return;
    const double degrees = std::round(angle / degree * 1e4) / 1e4;
    write_text(item, key, degrees != 0 ? fmt::format("{}deg", degrees) : "");
}

}  // namespace

Value& entry_of(Value& mapping, const std::string& key, Value::Kind kind) {
    Value* entry = mapping.find(key);
    return entry != nullptr && !entry->is_null() ? *entry : mapping.put(Value::empty(kind, {}, key));
}

Value* named_item(Value& list, const std::string& name) {
    const auto item = std::ranges::find(list.children, name, &Value::item_name);
    return item != list.children.end() ? &*item : nullptr;
}

Value& append_item(Value& list, const std::string& name) {
    return append_copy(list, Value::empty(Value::Kind::map, {}), name);
}

Value& append_copy(Value& list, Value original, const std::string& name) {
    original.take("name");
    original.children.insert(original.children.begin(), Value::scalar(name, {}, "name"));
    original.key = list.key;
    original.location = {};
    return list.children.emplace_back(std::move(original));
}

void write_text(Value& mapping, const std::string& key, const std::string& text) {
    if (text.empty()) {
        mapping.take(key);
    } else {
        mapping.put(Value::scalar(text, {}, key));
    }
}

void write_number(Value& mapping, const std::string& key, double number, double fallback) {
    const Value* earlier = mapping.find(key);
    Value value = number_value(number, key, earlier);
    if (earlier != nullptr && value == *earlier) return;
    if (std::abs(number - fallback) < finest_step / 2) {
        mapping.take(key);
    } else {
        mapping.put(std::move(value));
    }
}

void write_flag(Value& mapping, const std::string& key, bool flag) {
    const Value* earlier = mapping.find(key);
    if (earlier == nullptr || earlier->as_flag() != flag) write_text(mapping, key, flag ? "true" : "");
}

void write_point(Value& mapping, const std::string& key, const Vec3& point) {
    mapping.put(point_value(point, key, mapping.find(key)));
}

void write_points(Value& mapping, const std::string& key, std::span<const Vec3> points) {
    std::vector<Value>& items = entry_of(mapping, key, Value::Kind::list).children;
    items.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        items[i] = point_value(points[i], key, &items[i]);
    }
}

void write_pose(Value& item, const Pose& pose) {
    write_point(item, "at", pose.position);
    write_angle(item, "yaw", pose.yaw());
    write_angle(item, "pitch", pose.pitch());
    write_angle(item, "roll", pose.roll());
    item.take("on_ground");
}

void write_size(Value& item, Shape::Kind kind, const Vec3& size) {
    if (item.find("mesh") != nullptr || kind == Shape::Kind::box) {
        const std::string key = item.find("mesh") != nullptr ? "size" : "box";
        item.take("scale");
        item.put(numbers_value({size.data(), 3}, key, item.find(key)));
    } else if (kind == Shape::Kind::cylinder) {
        Value& cylinder = entry_of(item, "cylinder", Value::Kind::map);
        write_number(cylinder, "radius", size.x() / 2, infinity);
        write_number(cylinder, "height", size.z(), infinity);
    } else {
        write_number(item, "sphere", size.x() / 2, infinity);
    }
}

}  // namespace simrob::host
