#include "io/editing/plan_editor.hpp"

#include <algorithm>

#include "core/model/fields.hpp"
#include "core/model/letter_case.hpp"
#include "io/editing/entry_writer.hpp"
#include "io/scenario/wall_reader.hpp"

namespace simrob::host {
namespace {

Value& list_of(Value& tree, Polyline::Kind kind) {
    if (kind == Polyline::Kind::place) return entry_of(tree, "places", Value::Kind::list);
    if (kind == Polyline::Kind::person) return entry_of(tree, "people", Value::Kind::list);
    return entry_of(entry_of(tree, "world", Value::Kind::map), kind == Polyline::Kind::wall ? "walls" : "lines",
                    Value::Kind::list);
}

Value* polyline_item(Value& list, Polyline::Kind kind, const std::string& name) {
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        Value& item = list.children[i];
        const bool only_describes =
            kind == Polyline::Kind::place && item.find("area") == nullptr && item.find("size") == nullptr;
        if (!only_describes && polyline_name(kind, item, i) == name) return &item;
    }
    return nullptr;
}

void write_stripe(Value& item, const Polyline& stripe) {
    write_points(item, "points", stripe.points);
    write_flag(item, "closed", stripe.is_closed);
    if (stripe.kind == Polyline::Kind::line) return write_number(item, "width", stripe.width, default_line_width);
    write_number(item, "height", stripe.height, default_wall_height);
    write_number(item, "thickness", stripe.width, default_wall_thickness);
}

void write_area(Value& item, const Polyline& place) {
    for (const char* key : {"at", "size", "yaw"}) {
        item.take(key);
    }
    write_points(item, "area", place.points);
}

/// A closed route ends at the start, and is repeated.
void write_walk(Value& item, const Polyline& person) {
    const Value* earlier = item.find("route");
    const bool came_back = earlier != nullptr && !earlier->children.empty() &&
                           read_point(earlier->children.back()) == read_point(*item.find("at"));
    std::vector<Vec3> route(person.points.begin() + 1, person.points.end());
    const bool loops = person.is_closed && !route.empty();
    if (loops) route.push_back(person.points.front());
    write_point(item, "at", person.points.front());
    if (route.size() == 1 && item.find("goal") != nullptr) {
        write_point(item, "goal", route.front());
    } else {
        item.take("goal");
        route.empty() ? static_cast<void>(item.take("route")) : write_points(item, "route", route);
    }
    if (loops || came_back || route.empty()) write_flag(item, "loop", loops);
    if (person.speed > 0) write_number(item, "speed", person.speed, 0);
}

Value& task_holder(Value& tree) {
    return robot_holds_task(tree) ? tree.find("robots")->children.front() : tree;
}

/// A task of another kind is replaced.
Value& task_keys(Value& tree, const std::string& kind) {
    Value& task = entry_of(task_holder(tree), "task", Value::Kind::map);
    if (task.children.empty() || lower_case(task.children.front().key) != kind)
        task = {Value::Kind::map, {}, "task", {}, {Value::empty(Value::Kind::map, {}, kind)}};
    task.children.front().kind = Value::Kind::map;
    return task.children.front();
}

std::string first_loose_object(Value& tree) {
    Value& objects = entry_of(entry_of(tree, "world", Value::Kind::map), "objects", Value::Kind::list);
    for (const Value& item : objects.children) {
        if (item.find("mass") != nullptr && !item.item_name().empty()) return item.item_name();
    }
    throw InputError({}, "there is nothing to deliver. Add a box, and give it a mass");
}

void write_goal(Value& tree, const Polyline& goal) {
    const bool needs_object = goal.name == "deliver" && task_keys(tree, goal.name).find("object") == nullptr;
    const std::string object = needs_object ? first_loose_object(tree) : "";
    Value& keys = task_keys(tree, goal.name);
    if (needs_object) write_text(keys, "object", object);
    const char* key = points_key_of_task(goal.name);
    goal.is_single_point() ? write_point(keys, key, goal.points.front()) : write_points(keys, key, goal.points);
    write_number(keys, "within", goal.width, default_tolerance);
}

}  // namespace

void set_polyline(Value& tree, const edit::SetPolyline& set) {
    const Polyline& polyline = set.polyline;
    if (polyline.kind == Polyline::Kind::task) return write_goal(tree, polyline);
    Value& list = list_of(tree, polyline.kind);
    Value* item = polyline_item(list, polyline.kind, polyline.name);
    if (item == nullptr) {
        const Value* original = set.original.empty() ? nullptr : polyline_item(list, polyline.kind, set.original);
        item = original != nullptr ? &append_copy(list, *original, polyline.name) : &append_item(list, polyline.name);
    }
    if (polyline.kind == Polyline::Kind::place) return write_area(*item, polyline);
    polyline.kind == Polyline::Kind::person ? write_walk(*item, polyline) : write_stripe(*item, polyline);
}

void remove_polyline(Value& tree, const edit::RemovePolyline& remove) {
    if (remove.kind == Polyline::Kind::task) return set_task(tree, {});
    Value& list = list_of(tree, remove.kind);
    if (const Value* item = polyline_item(list, remove.kind, remove.name))
        list.children.erase(list.children.begin() + (item - list.children.data()));
    if (remove.kind == Polyline::Kind::place)  // with the items that describe it
        std::erase_if(list.children, [&](const Value& item) { return item.item_name() == remove.name; });
}

void set_task(Value& tree, const edit::SetTask& set) {
    if (set.kind.empty()) return write_text(task_holder(tree), "task", "");
    Value& keys = task_keys(tree, set.kind);
    for (const auto& [key, text] : set.keys) {
        write_text(keys, key, text);
    }
}

}  // namespace simrob::host
