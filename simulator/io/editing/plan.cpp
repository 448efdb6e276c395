#include "io/editing/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"
#include "core/model/letter_case.hpp"
#include "io/scenario/wall_reader.hpp"

namespace simrob::host {
namespace {

/// A person's destination may be a list of places' names too.
bool is_point(const Value* value) {
    return value != nullptr && value->is_list() && !value->children.empty() &&
           std::ranges::all_of(value->children, [](const Value& number) {
               return number.is_scalar() && number.text.find_first_of("+-.0123456789") == 0;
           });
}

void append_points(const Value& list, std::vector<Vec3>& points) {
    std::ranges::transform(list.as_list(), std::back_inserter(points), read_point);
}

void read_stripe(Fields& fields, Polyline& stripe) {
    const bool is_wall = stripe.kind == Polyline::Kind::wall;
    append_points(fields.required("points"), stripe.points);
    stripe.is_closed = fields.flag("closed", false);
    stripe.width = is_wall ? fields.number("thickness", rule::length, default_wall_thickness)
                           : fields.number("width", rule::length, default_line_width);
    if (is_wall) stripe.height = fields.number("height", rule::length, default_wall_height);
}

void read_area(Fields& fields, Polyline& place) {
    place.is_closed = true;
    if (const Value* area = fields.optional("area")) return append_points(*area, place.points);
    const Value* size = fields.optional("size");
    if (size == nullptr) return;
    const Pose pose = fields.pose();
    for (const Vec3& corner : {Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0)}) {
        place.points.push_back(pose.to_parent(corner.cwiseProduct(read_point(*size)) / 2));
    }
}

void read_walk(Fields& fields, Polyline& person) {
    std::vector<const Value*> stops{fields.optional("at")};
    if (const Value* goal = fields.optional("goal")) stops.push_back(goal);
    for (const Value& step : fields.section("route").children) {
        stops.push_back(&step);
    }
    if (fields.optional("follows") != nullptr || !std::ranges::all_of(stops, is_point)) return;
    for (const Value* stop : stops) {
        person.points.push_back(read_point(*stop));
    }
    person.is_closed = fields.flag("loop", false) && stops.size() > 2 && person.points.back() == person.points.front();
    if (person.is_closed) person.points.pop_back();
    if (const Value* speed = fields.optional("speed"); speed != nullptr && speed->is_scalar())
        person.speed = rule::speed.read(*speed);
}

void read_polylines(Polyline::Kind kind, const Value& list, void (*read)(Fields&, Polyline&), Plan& plan) {
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        Fields fields(list.children[i]);
        Polyline polyline{kind, polyline_name(kind, list.children[i], i)};
        read(fields, polyline);
        if (!polyline.points.empty()) plan.polylines.push_back(std::move(polyline));
    }
}

void read_task_plan(const Value& task, Plan& plan) {
    plan.task = lower_case(task.children.empty() ? task.text : task.children.front().key);
    if (!task.children.empty()) plan.task_keys = task.children.front();
    const char* key = points_key_of_task(plan.task);
    if (key == nullptr) return;
    Fields fields(plan.task_keys);
    Polyline goal{Polyline::Kind::task, plan.task};
    goal.is_single_point() ? goal.points.push_back(read_point(fields.required(key)))
                           : append_points(fields.required(key), goal.points);
    goal.width = fields.number("within", rule::length, default_tolerance);
    plan.polylines.push_back(std::move(goal));
}

}  // namespace

std::size_t Polyline::fewest_points() const {
    if (kind == Kind::place) return 3;
    return kind == Kind::wall || kind == Kind::line ? 2 : 1;
}

const Polyline* Plan::find(Polyline::Kind kind, const std::string& name) const {
    const auto found =
        std::ranges::find_if(polylines, [&](const Polyline& one) { return one.kind == kind && one.name == name; });
    return found != polylines.end() ? &*found : nullptr;
}

Plan read_plan(const Value& tree) {
    Fields fields(tree);
    Fields world(fields.section("world"));
    Plan plan{.duration = fields.number("duration", rule::time, default_duration)};
    read_polylines(Polyline::Kind::wall, world.section("walls"), read_stripe, plan);
    read_polylines(Polyline::Kind::line, world.section("lines"), read_stripe, plan);
    read_polylines(Polyline::Kind::place, fields.section("places"), read_area, plan);
    read_polylines(Polyline::Kind::person, fields.section("people"), read_walk, plan);
    const Value& holder = robot_holds_task(tree) ? tree.find("robots")->children.front() : tree;
    if (const Value* task = holder.find("task")) read_task_plan(*task, plan);
    return plan;
}

const char* noun_of(Polyline::Kind kind) {
    return std::array{"wall", "floor line", "place", "person", "task"}.at(static_cast<std::size_t>(kind));
}

std::string polyline_name(Polyline::Kind kind, const Value& item, std::size_t index) {
    if (item.find("name") != nullptr || kind == Polyline::Kind::place) return item.item_name();
    if (kind == Polyline::Kind::wall) return default_wall_name(index);
    return kind == Polyline::Kind::person ? fmt::format("person_{}", index) : fmt::format("line {}", index + 1);
}

const char* points_key_of_task(const std::string& kind) {
    if (kind == "reach") return "goal";
    if (kind == "route") return "points";
    return kind == "deliver" ? "to" : nullptr;
}

bool robot_holds_task(const Value& tree) {
    const Value* robots = tree.find("robots");
    const Value* own = robots != nullptr && !robots->children.empty() ? robots->children.front().find("task") : nullptr;
    return own != nullptr && !own->is_null();
}

}  // namespace simrob::host
