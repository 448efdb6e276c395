#include "io/yaml/mapping_writer.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace simrob::host {
namespace {

/// Short enough to drop the dust that changes of frame leave.
std::string number_text(double number) {
    return fmt::format("{:.12g}", std::abs(number) < 1e-13 ? 0 : number);
}

}  // namespace

MappingWriter& MappingWriter::text(const std::string& key, const std::string& text) {
    mapping.put(Value::scalar(text, mapping.location, key));
    return *this;
}

MappingWriter& MappingWriter::name(const std::string& key, const std::string& name) {
    return text(key, boost::replace_all_copy(name, "$", "$$"));
}

MappingWriter& MappingWriter::number(const std::string& key, double number) {
    return text(key, number_text(number));
}

MappingWriter& MappingWriter::numbers(const std::string& key, const std::vector<double>& numbers) {
    Value& list = mapping.put(Value::empty(Value::Kind::list, mapping.location, key));
    for (const double number : numbers) {
        list.children.push_back(Value::scalar(number_text(number), mapping.location, key));
    }
    return *this;
}

MappingWriter& MappingWriter::point(const std::string& key, const Vec3& point) {
    return numbers(key, {point.x(), point.y(), point.z()});
}

MappingWriter& MappingWriter::pose(const Pose& pose) {
    return point("at", pose.position)
        .number("yaw", pose.yaw())
        .number("pitch", pose.pitch())
        .number("roll", pose.roll());
}

MappingWriter& MappingWriter::section(const std::string& key, const MappingWriter& section) {
    Value entry = section.mapping;
    entry.key = key;
    mapping.put(std::move(entry));
    return *this;
}

MappingWriter& MappingWriter::item(const std::string& key, const MappingWriter& item) {
    Value* list = mapping.find(key);
    if (list == nullptr) list = &mapping.put(Value::empty(Value::Kind::list, mapping.location, key));
    list->children.emplace_back(item.mapping).key = key;
    return *this;
}

}  // namespace simrob::host
