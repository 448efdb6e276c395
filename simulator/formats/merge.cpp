#include "formats/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace simrob {
namespace {

bool asks_removal(const Value& value) {
    const Value* remove = value.find("remove");
    return remove != nullptr && remove->as_flag();
}

bool is_list_of_mappings(const Value& value) {
    return value.is_list() && !value.children.empty() && std::ranges::all_of(value.children, [](const Value& item) {
               return item.is_map() && !is_random_draw(item);
           });
}

std::vector<std::string> item_names(const Value& list) {
    std::vector<std::string> names;
    for (const Value& item : list.children) {
        names.push_back(item.item_name().empty() ? std::to_string(names.size()) : item.item_name());
    }
    return names;
}

/// A task is a mapping with one key, its kind; two kinds cannot be blended.
bool is_another_task(const Value& base, const Value& over) {
    return over.key == "task" && !over.children.empty() && base.find(over.children.front().key) == nullptr;
}

/// Call before `robot` is given `entry`, which may name another controller than its parameters were written for.
void set_aside_params(Value& robot, const Value& entry) {
    const Value* controller = robot.find("controller");
    if (entry.key != "controller" || controller == nullptr || controller->text == entry.text) return;
    Value params = robot.take("params");
    if (params.is_null()) return;
    params.key = inherited_params_key;
    if (Value* earlier = robot.find(inherited_params_key)) {
        merge(*earlier, params);
    } else {
        robot.put(std::move(params));
    }
}

void merge_mappings(Value& base, const Value& over) {
    if (const Value* controller = over.find("controller")) set_aside_params(base, *controller);
    for (const Value& entry : over.children) {
        if (Value* existing = base.find(entry.key)) {
            merge(*existing, entry);
        } else {
            base.put(entry);
        }
    }
}

void merge_lists(Value& base, const Value& over) {
    const auto inherited = static_cast<std::ptrdiff_t>(base.children.size());
    for (const Value& item : over.children) {
        const std::string name = item.item_name();
        const auto end = base.children.begin() + inherited;
        const auto match = std::ranges::find(base.children.begin(), end, name, &Value::item_name);
        if (!name.empty() && match != end) {
            merge(*match, item);
        } else if (asks_removal(item)) {
            item.fail("cannot remove an " + unknown_name("item", name, item_names(base)));
        } else {
            base.children.push_back(item);
        }
    }
}

Value& list_item(Value& list, const std::string& step, const Location& asked_at) {
    const auto named = std::ranges::find(list.children, step, &Value::item_name);
    if (named != list.children.end()) return *named;
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error == std::errc() && *end == '\0' && index < list.children.size()) return list.children[index];
    throw InputError(asked_at, fmt::format("{}: {}", list.key, unknown_name("item", step, item_names(list))));
}

Value& step_into(Value& parent, const std::string& step, const Location& asked_at) {
    if (step.empty()) throw InputError(asked_at, "the path has an empty step; write it like robots.0.yaw");
    if (parent.is_list()) return list_item(parent, step, asked_at);
    if (parent.is_scalar()) {
        throw InputError(asked_at, fmt::format("'{}' is a single value, so it has no '{}'; end the path at '{}'",
                                               parent.key, step, parent.key));
    }
    if (is_random_draw(parent) && parent.find(step) == nullptr) parent.children.clear();
    parent.kind = Value::Kind::map;
    Value* entry = parent.find(step);
    return entry != nullptr ? *entry : parent.put(Value::empty(Value::Kind::null, asked_at, step));
}

}  // namespace

bool is_random_draw(const Value& value) {
    if (!value.is_map() || value.children.size() != 1) return false;
    const std::string& key = value.children.front().key;
    return key == "uniform" || key == "normal" || key == "choice";
}

void merge(Value& base, const Value& over) {
    if (base.is_map() && over.is_map() && !is_random_draw(base) && !is_random_draw(over) &&
        !is_another_task(base, over)) {
        merge_mappings(base, over);
        base.location = over.location;
    } else if (is_list_of_mappings(base) && is_list_of_mappings(over)) {
        merge_lists(base, over);
    } else {
        base = over;
    }
}

void set_by_path(Value& root, std::string_view path, Value value) {
    Value* parent = &root;
    for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
        parent = &step_into(*parent, std::string(path.substr(0, dot)), value.location);
        path.remove_prefix(dot + 1);
    }
    value.key = parent->is_list() ? parent->key : std::string(path);
    set_aside_params(*parent, value);
    Value& target = step_into(*parent, std::string(path), value.location);
    target = std::move(value);
}

void drop_removed(Value& tree) {
    std::erase_if(tree.children, asks_removal);
    for (Value& child : tree.children) {
        child.take("remove");
        drop_removed(child);
    }
}

}  // namespace simrob
