// Builds a mapping as a user could have written it, for importers to hand to the ordinary readers.
#pragma once

#include <string>
#include <vector>

#include "core/model/math.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

class MappingWriter {
public:
    /// Errors about any of its entries will point at `source`.
    explicit MappingWriter(const Location& source) : mapping(Value::empty(Value::Kind::map, source)) {}

    Value mapping;

    MappingWriter& text(const std::string& key, const std::string& text);
    /// Text that is never taken for an expression.
    MappingWriter& name(const std::string& key, const std::string& name);
    MappingWriter& number(const std::string& key, double number);
    MappingWriter& numbers(const std::string& key, const std::vector<double>& numbers);
    MappingWriter& point(const std::string& key, const Vec3& point);
    /// As `at`, `yaw`, `pitch` and `roll`.
    MappingWriter& pose(const Pose& pose);
    MappingWriter& section(const std::string& key, const MappingWriter& section);
    /// Appends to the list under `key`.
    MappingWriter& item(const std::string& key, const MappingWriter& item);
};

}  // namespace simrob::host
