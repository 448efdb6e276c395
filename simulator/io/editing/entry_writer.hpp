// Changes a mapping's entries as a person would: short numbers, no defaults, and no change to what is right already.
#pragma once

#include <span>

#include "core/model/shape.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

/// It is created if it is absent or empty.
Value& entry_of(Value& mapping, const std::string& key, Value::Kind kind);
/// A list's item of that name, or null.
Value* named_item(Value& list, const std::string& name);
/// Appends an item that has only its name.
Value& append_item(Value& list, const std::string& name);
/// Appends a copy of an item under another name.
Value& append_copy(Value& list, Value original, const std::string& name);

/// An empty text removes the entry.
void write_text(Value& mapping, const std::string& key, const std::string& text);
/// In SI units. A number that equals `fallback` is left out.
void write_number(Value& mapping, const std::string& key, double number, double fallback);
/// False is left out.
void write_flag(Value& mapping, const std::string& key, bool flag);
// A z of 0 is left out.
void write_point(Value& mapping, const std::string& key, const Vec3& point);
void write_points(Value& mapping, const std::string& key, std::span<const Vec3> points);
/// As `at`, and those of `yaw`, `pitch` and `roll` that are not 0.
void write_pose(Value& item, const Pose& pose);
/// Of an object.
void write_size(Value& item, Shape::Kind kind, const Vec3& size);

}  // namespace simrob::host
