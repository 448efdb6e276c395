#include "io/editing/block_text.hpp"

#include <algorithm>

#include "io/yaml/flow_text.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t longest_line = 110;

bool lists_mappings(const Value& value) {
    return value.is_list() && !value.children.empty() && std::ranges::all_of(value.children, [](const Value& item) {
               return item.is_map() && !is_random_draw(item);
           });
}

/// A list in brackets that begins in the column `indent`, with as many items in a line as fit.
std::string wrapped_list(const Value& list, std::size_t indent) {
    std::string text = "[";
    std::size_t column = indent + 1;
    for (const Value& item : list.children) {
        const std::string flow = as_flow_text(item) + (&item == &list.children.back() ? "]" : ",");
        if (&item != &list.children.front()) {
            const bool fits = column + 1 + flow.size() <= longest_line;
            text += fits ? " " : "\n" + std::string(indent + 1, ' ');
            column = (fits ? column : indent) + 1;
        }
        text += flow;
        column += flow.size();
    }
    return text;
}

}  // namespace

std::string block_text(const Value& value, std::size_t indent, bool is_item) {
    const std::string head =
        std::string(indent, ' ') + (is_item ? "-" : as_flow_text(Value::scalar(value.key, {})) + ":");
    const std::string line = head + " " + as_flow_text(value);
    const bool has_item_lines = lists_mappings(value) || std::ranges::any_of(value.children, lists_mappings);
    if (value.children.empty() || (!has_item_lines && line.size() <= longest_line)) return line + "\n";
    if (value.is_list() && !lists_mappings(value)) return head + " " + wrapped_list(value, head.size() + 1) + "\n";
    std::string body;
    for (const Value& child : value.children) {
        body += block_text(child, indent + 2, value.is_list());
    }
    return is_item ? head + body.substr(head.size()) : head + "\n" + body;
}

std::string document_text(const Value& mapping) {
    std::string text;
    for (const Value& entry : mapping.children) {
        text += block_text(entry, 0, false);
    }
    return text;
}

}  // namespace simrob::host
