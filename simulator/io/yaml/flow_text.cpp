#include "io/yaml/flow_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/files/file_source.hpp"

namespace simrob::host {
namespace {

std::string as_flow_scalar(const std::string& text) {
    const bool is_plain = std::ranges::all_of(text, [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || std::string_view("-_./").find(letter) != std::string_view::npos;
    });
    if (is_plain && text.find_first_not_of("-.") != std::string::npos && lower_case(text) != "null") return text;
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string as_flow_text(const Value& value) {
    if (value.is_null()) return "null";
    if (value.is_scalar()) return as_flow_scalar(value.text);
    std::vector<std::string> items;
    items.reserve(value.children.size());
    for (const Value& child : value.children) {
        items.push_back((value.is_map() ? as_flow_scalar(child.key) + ": " : "") + as_flow_text(child));
    }
    return value.is_map() ? fmt::format("{{{}}}", fmt::join(items, ", ")) : fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace simrob::host
