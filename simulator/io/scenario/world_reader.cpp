#include "io/scenario/world_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/scenario/geom_reader.hpp"
#include "io/scenario/map_reader.hpp"
#include "io/scenario/picture_reader.hpp"
#include "io/scenario/sign_reader.hpp"
#include "io/scenario/size_hint.hpp"
#include "io/scenario/stairs_reader.hpp"
#include "io/scenario/surface_reader.hpp"
#include "io/scenario/wall_reader.hpp"
#include "io/sdf/sdf_world.hpp"

namespace simrob::host {
namespace {

std::optional<Ground> read_ground(const Value* value) {
    const bool has_keys = value != nullptr && value->is_map();
    if (value != nullptr && !has_keys && !value->as_flag()) return std::nullopt;
    const Value no_keys;
    Fields fields(has_keys ? *value : no_keys);
    const std::optional<Colour> colour = read_colour(fields);
    Ground ground{read_ground_surface(fields, colour), colour};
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

void read_motion(Fields& fields, Object& object) {
    object.mass = fields.number("mass", rule::mass, 0);
    if (const Value* path = fields.optional("path")) {
        if (object.mass > 0) path->fail("an object on a path cannot be pushed; remove either `path` or `mass`");
        object.path = read_path(*path);
        object.geom.pose.position = object.path->points.front();
    }
    if (object.map && object.moves()) fields.mapping().fail("a map cannot move; remove `mass` and `path`");
}

/// `looks` replace what is drawn of the object, and pictures are drawn on top of that.
void read_object_looks(Fields& fields, AssetCache& assets, Object& object) {
    if (const Value* looks = fields.optional("looks")) {
        object.looks.emplace();
        for (const Value& item : looks->is_list() ? looks->children : std::vector{*looks}) {
            Fields look_fields(item);
            object.looks->push_back(read_visual(look_fields, assets));
        }
    }
    const std::vector<Geom> pictures = read_pictures(fields, object.geom.envelope(), object.geom.colour, assets);
    if (pictures.empty()) return;
    if (!object.looks) object.looks.emplace(1, object.geom).front().pose = {};
    std::ranges::copy(pictures, std::back_inserter(*object.looks));
}

Object read_object(Fields& fields, AssetCache& assets) {
    Object object{fields.text("name", "")};
    Geom& geom = object.geom;
    const std::optional<Shape> shape = read_shape(fields);
    const std::optional<Geom> mesh = read_mesh_geom(fields, assets);
    geom = mesh.value_or(Geom{{}, shape.value_or(Shape{})});
    const bool is_map = read_map_object(fields, assets, object);
    const bool is_sign = read_sign_object(fields, assets, object);
    const bool is_stairs = read_stairs_object(fields, assets, object);

    const Pose pose = fields.pose();
    geom.pose = pose * geom.pose;
    if (fields.flag("on_ground", false)) geom.pose.position.z() += pose.position.z() - geom.bounds().min().z();
    geom.colour = read_colour(fields);
    read_motion(fields, object);
    read_surfaces(fields, object);
    object.landmark = read_landmark(fields);
    read_object_looks(fields, assets, object);
    fields.finish();

    if (std::ranges::count(std::array{shape.has_value(), mesh.has_value(), is_map, is_sign, is_stairs}, true) != 1) {
        fields.mapping().fail(
            "an object needs exactly one of mesh, map, box, cylinder, sphere, stairs, row, sdf, sign and "
            "traffic_light");
    }
    const bool is_scaled = fields.mapping().find("scale") != nullptr || fields.mapping().find("size") != nullptr;
    if (mesh && !is_scaled) {
        const Value& name = fields.required("mesh");
        if (const auto hint = size_hint(name.text, *mesh->mesh)) assets.warn(name.location.annotate(*hint));
    }
    return object;
}

/// Keeps a world's size and triangles within limits. Each use of a fixed mesh counts, and the first of one that moves.
class ObjectList {
public:
    explicit ObjectList(std::vector<Object>& objects) : objects_(objects) {}

    void add(Object object, const Value& blame) {
        const Geom& geom = object.geom;
        const Vec3& scale = geom.mesh_scale;
        if (geom.mesh &&
            (!object.moves() || moving_.emplace(geom.mesh.get(), scale.x(), scale.y(), scale.z()).second)) {
            triangles_ += geom.mesh->triangle_count();
        }
        if (triangles_ > most_triangles) {
            blame.fail(
                fmt::format("the world has more than the limit of {} triangles; simplify its meshes, or use fewer",
                            most_triangles));
        }
        // Rays find fixed surfaces in single precision, measured from the middle of them all.
        constexpr double widest = 30'000;  // m; that is then exact to 1 mm
        if (!object.moves() && fixed_.extend(geom.bounds()).sizes().maxCoeff() > widest) {
            blame.fail(
                fmt::format("with this object the world is {:.4g} km across, and above the limit of 30 km, sensors "
                            "would miss small things. Move it nearer to the others, or make it smaller",
                            fixed_.sizes().maxCoeff() / 1000));
        }
        objects_.push_back(std::move(object));
    }

private:
    std::vector<Object>& objects_;
    std::size_t triangles_ = 0;
    Bounds fixed_;
    std::set<std::tuple<const Mesh*, double, double, double>> moving_;  ///< with their scales
};

/// Lines objects up along the row's x axis, each starting `gap` after the one before it ends.
void append_row(const Value& items, Fields& row_fields, AssetCache& assets, ObjectList& objects) {
    const std::string row_name = row_fields.text("name", "row");
    const Pose row_pose = row_fields.pose();
    row_fields.finish();

    double row_end = 0;
    for (const Value& item : items.as_list()) {
        Fields fields(item);
        const double gap = fields.number("gap", rule::length.at_least(0), 0);
        Object object = read_object(fields, assets);
        if (object.path) item.fail("an object on a path cannot stand in a row; list it on its own");

        Pose& pose = object.geom.pose;
        const PlacedShape envelope = object.geom.envelope();
        const Bounds extent = PlacedShape{envelope.shape, Pose{Vec3::Zero(), pose.rotation} * envelope.pose}.bounds();
        pose.position.x() += row_end + gap - extent.min().x();
        row_end += gap + extent.sizes().x();
        pose = row_pose * pose;
        if (!object.name.empty()) object.name = row_name + "." + object.name;
        objects.add(std::move(object), item);
    }
}

void append_sdf(Fields& fields, AssetCache& assets, ObjectList& objects) {
    Value keys = Value::empty(Value::Kind::map, fields.mapping().location);
    for (const char* key : {"sdf", "args", "packages", "missing", "without"}) {
        if (const Value* given = fields.optional(key)) keys.put(*given);
    }
    fields.optional("name");
    const Pose pose = fields.pose();
    fields.finish();
    for (Object object : assets.sdf_world(keys)->objects) {
        object.geom.pose = pose * object.geom.pose;
        objects.add(std::move(object), fields.mapping());
    }
}

void append_walls(const std::vector<Value>& items, ObjectList& objects) {
    std::set<std::string> names;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!items[i].item_name().empty() && !names.insert(items[i].item_name()).second)
            items[i].fail(fmt::format("two walls are named '{}'; rename one", items[i].item_name()));
        for (Object& part : read_wall(items[i], i)) {
            objects.add(std::move(part), items[i]);
        }
    }
}

std::string default_name(const Object& object, std::size_t index) {
    constexpr std::array shape_names{"box", "cylinder", "sphere"};
    const char* kind = object.geom.mesh ? "mesh" : shape_names.at(static_cast<std::size_t>(object.geom.shape.kind));
    if (object.sign) kind = object.sign->is_traffic_light() ? "traffic light" : "sign";
    return fmt::format("{} {}", object.map ? "map" : kind, index);
}

/// So that no two have the same, as two rows' items could.
void name_objects(std::vector<Object>& objects) {
    std::set<std::string> taken;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        std::string& name = objects[i].name;
        if (name.empty()) name = default_name(objects[i], i);
        while (!taken.insert(name).second)
            name += fmt::format(" {}", i);
    }
}

}  // namespace

World read_world(const Value& world, AssetCache& assets) {
    Fields fields(world);
    World result{read_ground(fields.optional("ground"))};
    const std::vector<Value>& items = fields.section("objects").as_list();
    const std::vector<Value>& walls = fields.section("walls").as_list();
    const std::vector<Value>& lines = fields.section("lines").as_list();
    fields.finish();

    ObjectList objects(result.objects);
    std::set<std::string> names;
    for (const Value& item : items) {
        if (!item.item_name().empty() && !names.insert(item.item_name()).second) {
            item.fail(fmt::format("two objects are named '{}'; rename one", item.item_name()));
        }
        Fields item_fields(item);
        if (const Value* row = item_fields.optional("row")) {
            append_row(*row, item_fields, assets, objects);
        } else if (item_fields.optional("sdf") != nullptr) {
            append_sdf(item_fields, assets, objects);
        } else {
            objects.add(read_object(item_fields, assets), item);
        }
    }
    append_walls(walls, objects);
    name_objects(result.objects);
    for (const Value& item : lines) {
        const Vec3 above = result.lines.emplace_back(read_painted_line(item)).points.front() + Vec3(0, 0, 0.006);
        const auto cover = std::ranges::find_if(
            result.objects, [&](const Object& object) { return !object.moves() && object.contains(above); });
        if (cover == result.objects.end()) continue;
        assets.warn(item.location.annotate(
            fmt::format("this line starts under '{}'; to paint on top of it, give each point that height: [x, y, z]",
                        cover->name)));
    }
    return result;
}

}  // namespace simrob::host
