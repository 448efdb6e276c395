#include "formats/world_reader.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/figure_reader.hpp"

namespace simrob {
namespace {

constexpr NumberRule friction_rule = rule::number.between(0, 100);
constexpr double road_friction = 0.9;   // rubber on dry asphalt
constexpr double crate_friction = 0.4;  // wood or cardboard on a floor

std::optional<Ground> read_ground(const Value* value) {
    Ground ground{road_friction};
    if (value == nullptr) return ground;
    if (!value->is_map()) return value->as_flag() ? std::optional(ground) : std::nullopt;
    Fields fields(*value);
    ground.friction = fields.number("friction", friction_rule, road_friction);
    ground.colour = read_colour(fields);
    fields.finish();
    return ground;
}

CyclicPath read_path(const Value& value) {
    Fields fields(value);
    CyclicPath path;
    const Value& points = fields.required("points");
    for (const Value& point : points.as_list()) {
        path.points.push_back(read_point(point));
    }
    path.speed = fields.number("speed", rule::speed);
    fields.finish();
    if (path.length() == 0) points.fail("a path needs at least two different points; add one");
    return path;
}

Object read_object(Fields& fields, Library& library) {
    Object object{fields.text("name", "")};
    const std::optional<Shape> shape = read_shape(fields);
    const std::optional<Figure> mesh = read_mesh_figure(fields, library);
    object.figure = mesh.value_or(Figure{{}, shape.value_or(Shape{})});
    object.figure.pose = fields.pose();
    object.figure.colour = read_colour(fields);
    object.mass = fields.number("mass", rule::mass, 0);
    object.friction = fields.number("friction", friction_rule, object.mass > 0 ? crate_friction : road_friction);
    if (const Value* path = fields.optional("path")) {
        if (object.mass > 0) path->fail("an object on a path cannot be pushed; remove either `path` or `mass`");
        object.path = read_path(*path);
        object.figure.pose.position = object.path->points.front();
    }
    fields.finish();
    if (shape.has_value() == mesh.has_value()) {
        fields.mapping().fail("an object needs exactly one of mesh, box, cylinder, sphere and row");
    }
    return object;
}

/// Lines objects up along the row's x axis, each starting `gap` after the one before it ends.
void append_row(const Value& items, Fields& row_fields, Library& library, std::vector<Object>& objects) {
    const std::string row_name = row_fields.text("name", "row");
    const Pose row_pose = row_fields.pose();
    row_fields.finish();

    double row_end = 0;
    for (const Value& item : items.as_list()) {
        Fields fields(item);
        const double gap = fields.number("gap", rule::length.at_least(0), 0);
        Object object = read_object(fields, library);
        if (object.path) item.fail("an object on a path cannot stand in a row; list it on its own");

        Pose& pose = object.figure.pose;
        const PlacedShape envelope = object.figure.envelope();
        const Bounds extent = PlacedShape{envelope.shape, Pose{Vec3::Zero(), pose.rotation} * envelope.pose}.bounds();
        pose.position.x() += row_end + gap - extent.min().x();
        row_end += gap + extent.sizes().x();
        pose = row_pose * pose;
        if (!object.name.empty()) object.name = row_name + "." + object.name;
        objects.push_back(std::move(object));
    }
}

std::string default_name(const Object& object, std::size_t index) {
    constexpr std::array shape_names{"box", "cylinder", "sphere"};
    const char* kind = object.figure.mesh ? "mesh" : shape_names.at(static_cast<std::size_t>(object.figure.shape.kind));
    return fmt::format("{} {}", kind, index);
}

}  // namespace

World read_world(const Value& world, Library& library) {
    Fields fields(world);
    World result{read_ground(fields.optional("ground"))};
    const std::vector<Value>& items = fields.section("objects").as_list();
    fields.finish();

    std::set<std::string> names;
    for (const Value& item : items) {
        if (!item.item_name().empty() && !names.insert(item.item_name()).second) {
            item.fail(fmt::format("two objects are named '{}'; rename one", item.item_name()));
        }
        Fields item_fields(item);
        if (const Value* row = item_fields.optional("row")) {
            append_row(*row, item_fields, library, result.objects);
        } else {
            result.objects.push_back(read_object(item_fields, library));
        }
    }
    for (std::size_t i = 0; i < result.objects.size(); ++i) {
        if (result.objects[i].name.empty()) result.objects[i].name = default_name(result.objects[i], i);
    }
    return result;
}

}  // namespace simrob
