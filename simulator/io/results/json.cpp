#include "io/results/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace simrob::host {
namespace {

bool is_blank(const Json& json) {
    return json.is_string() && json.get_ref<const std::string&>().empty();
}

std::string on_one_line(const Json& json) {
    if (json.is_string()) return json.get<std::string>();
    if (json.is_number_float()) return fmt::format("{:.5g}", json.get<double>());
    if (json.is_primitive()) return json.is_null() ? "none" : json.dump();
    std::vector<std::string> parts;
    for (const auto& [key, value] : json.items()) {
        if (!is_blank(value)) parts.push_back(json.is_object() ? key + ": " + on_one_line(value) : on_one_line(value));
    }
    return json.is_object() ? fmt::format("{}", fmt::join(parts, ", ")) : fmt::format("[{}]", fmt::join(parts, ", "));
}

bool is_table(const Json& json) {
    return json.is_array() && !json.empty() && json.front().is_object();
}

}  // namespace

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string as_outline(const Json& mapping, const std::string& indent) {
    std::string text;
    for (const auto& [key, value] : mapping.items()) {
        if (!is_table(value)) {
            if (!is_blank(value)) text += fmt::format("{}{}: {}\n", indent, key, on_one_line(value));
            continue;
        }
        text += fmt::format("{}{}:\n", indent, key);
        for (const Json& item : value) {
            const bool is_deep = std::any_of(item.begin(), item.end(), is_table);
            text += fmt::format(
                "{}  - {}", indent,
                is_deep ? as_outline(item, indent + "    ").substr(indent.size() + 4) : on_one_line(item) + "\n");
        }
    }
    return text;
}

}  // namespace simrob::host
