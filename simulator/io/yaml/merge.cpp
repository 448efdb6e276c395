#include "io/yaml/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <utility>
#include "io/files/file_source.hpp"

namespace simrob::host {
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

std::vector<std::string> keys_of(const Value& mapping) {
    std::vector<std::string> keys;
    keys.reserve(mapping.children.size());
    for (const Value& entry : mapping.children) {
        keys.push_back(entry.key);
    }
    return keys;
}

std::vector<std::string> item_names(const Value& list) {
    std::vector<std::string> names;
    names.reserve(list.children.size());
    for (const Value& item : list.children) {
        names.push_back(item.item_name().empty() ? std::to_string(names.size()) : item.item_name());
    }
    return names;
}

/// Tasks, drives or sensors of two kinds cannot be blended. A task's one key is its kind.
bool is_another_kind(const Value& base, const Value& over) {
    if (over.key == "task") return !over.children.empty() && base.find(over.children.front().key) == nullptr;
    const Value* old_type = base.find("type");
    const Value* new_type = over.find("type");
    return over.key != "params" && old_type != nullptr && new_type != nullptr &&
           !lower_case(old_type->text).starts_with(lower_case(new_type->text));
}

/// Call before `item` is given the entry `key`: a new shape replaces the old one.
void drop_other_shapes(Value& item, std::string_view key) {
    constexpr std::array shapes{"box", "cylinder", "sphere"};
    if (std::ranges::count(shapes, key) == 0) return;
    for (const char* shape : shapes) {
        if (shape != key) item.take(shape);
    }
}

/// Call before `sensor` is given the entry `key`: a preset is another part on the same mount. What was set on the
/// command line stays, so that the order of options does not matter.
void drop_old_part(Value& sensor, std::string_view key) {
    if (key != "preset" || sensor.key != "sensors" || !sensor.is_map()) return;
    constexpr std::array mounting_keys{"name", "link", "at", "yaw", "pitch", "roll", "let", "repeat"};
    std::erase_if(sensor.children, [&](const Value& entry) {
        return entry.location.is_file && std::ranges::count(mounting_keys, entry.key) == 0;
    });
}

/// A path counts from the file that wrote it, so one text can name two controllers.
std::filesystem::path controller_identity(const Value& name) {
    const bool is_path = name.text.find_first_of("/\\.") != std::string::npos;
    return is_path ? name.as_path().lexically_normal() : std::filesystem::path(lower_case(name.text));
}

bool keeps_controller(const Value& robot, const Value& chosen) {
    if (!chosen.is_scalar()) return false;
    const Value* controller = robot.find("controller");
    if (controller == nullptr || controller->is_null()) return controller_identity(chosen) == default_controller;
    return controller->is_scalar() && controller_identity(*controller) == controller_identity(chosen);
}

/// Call before `robot` is given `entry`, which may name another controller than its parameters were written for.
void set_aside_params(Value& robot, const Value& entry) {
    if (entry.key != "controller" || robot.key == "let" || keeps_controller(robot, entry)) return;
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
    if (const Value* params = over.find("params"); params != nullptr && asks_removal(*params))
        base.take(inherited_params_key);
    if (over.find("preset") != nullptr) drop_old_part(base, "preset");
    for (const Value& entry : over.children) {
        drop_other_shapes(base, entry.key);
        if (Value* existing = base.find(entry.key)) {
            merge(*existing, entry);
        } else {
            base.put(entry);
        }
    }
}

void merge_lists(Value& base, const Value& over) {
    std::map<std::string, std::size_t> inherited;
    for (std::size_t i = 0; i < base.children.size(); ++i) {
        inherited.emplace(base.children[i].item_name(), i);
    }
    inherited.erase("");
    for (const Value& item : over.children) {
        if (const auto match = inherited.find(item.item_name()); match != inherited.end()) {
            merge(base.children[match->second], item);
        } else {
            base.children.push_back(item);
        }
    }
}

Value& list_item(Value& list, const std::string& step, const Location& asked_at) {
    if (step == first_item && !list.children.empty()) return list.children.front();
    const auto named = std::ranges::find(list.children, step, &Value::item_name);
    if (named != list.children.end()) return *named;
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error == std::errc() && *end == '\0' && index < list.children.size()) return list.children[index];
    throw InputError(asked_at, fmt::format("{}: {}", list.key, unknown_name("item", step, item_names(list))));
}

Value& step_into(Value& parent, const std::string& step, const Location& asked_at) {
    if (step.empty()) throw InputError(asked_at, "the path has an empty part; write it like robots.0.yaw");
    if (parent.is_list()) return list_item(parent, step, asked_at);
    if (parent.is_scalar() && parent.key == "task") {  // `task: park` is short for `task: {park: {}}`
        parent.children = {Value::empty(Value::Kind::map, parent.location, std::exchange(parent.text, ""))};
        parent.kind = Value::Kind::map;
    }
    if (parent.is_scalar()) {
        throw InputError(asked_at, fmt::format("'{}' is a single value, so it has no '{}'; end the path at '{}'",
                                               parent.key, step, parent.key));
    }
    if (is_random_draw(parent) && parent.find(step) == nullptr) parent.children.clear();
    parent.kind = Value::Kind::map;
    Value* entry = parent.find(step);
    if (entry == nullptr && parent.key == "let")
        throw InputError(asked_at, unknown_name("name", step, keys_of(parent)));
    return entry != nullptr ? *entry : parent.put(Value::empty(Value::Kind::null, asked_at, step));
}

}  // namespace

bool is_random_draw(const Value& value) {
    if (!value.is_map() || value.children.size() != 1) return false;
    const std::string& key = value.children.front().key;
    return key == "uniform" || key == "normal" || key == "choice";
}

void merge(Value& base, const Value& over) {
    if (base.is_map() && over.is_map() && !is_random_draw(base) && !is_random_draw(over) && !asks_removal(base) &&
        !is_another_kind(base, over)) {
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
    drop_other_shapes(*parent, value.key);
    drop_old_part(*parent, value.key);
    Value& target = step_into(*parent, std::string(path), value.location);
    target = std::move(value);
}

void drop_removed_items(Value& parent) {
    const auto removes_nothing = [&](const Value& item) {
        return parent.is_list() && asks_removal(item) && item.children.size() <= 2 && item.find("name") != nullptr;
    };
    if (const auto stray = std::ranges::find_if(parent.children, removes_nothing); stray != parent.children.end()) {
        const Value item = *stray;  // NOLINT(performance-unnecessary-copy-initialization): it is erased next
        std::erase_if(parent.children, asks_removal);
        item.fail("cannot remove an " + unknown_name("item", item.item_name(), item_names(parent)));
    }
    std::erase_if(parent.children, asks_removal);
}

void drop_removed(Value& tree) {
    drop_removed_items(tree);
    for (Value& child : tree.children) {
        child.take("remove");
        drop_removed(child);
    }
}

void name_robots(Value& scenario) {
    Value* robots = scenario.find("robots");
    if (robots == nullptr || !robots->is_list()) return;
    std::set<std::string> taken;
    for (const Value& robot : robots->children) {
        taken.insert(robot.item_name());
    }
    for (std::size_t index = 0; index < robots->children.size(); ++index) {
        Value& robot = robots->children[index];
        if (!robot.is_map()) robot.fail_expecting("a mapping, as in {model: pioneer}");
        if (robot.find("name") != nullptr) continue;
        const Value* model = robot.find("model");
        std::string name = model != nullptr && model->is_scalar() ? model->as_path().stem().string() : "robot";
        const bool is_gazebos = name == "model" && lower_case(model->as_path().extension().string()) == ".sdf";
        if (is_gazebos)
            name = absolute(model->as_path()).lexically_normal().parent_path().filename().string();  // all are named so
        if (!taken.insert(name).second) name += fmt::format("_{}", index);
        robot.put(Value::scalar(name, robot.location, "name"));
    }
}

}  // namespace simrob::host
