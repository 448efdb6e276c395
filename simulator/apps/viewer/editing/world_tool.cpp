#include "apps/viewer/editing/world_tool.hpp"

#include <algorithm>
#include <utility>

#include "apps/viewer/editing/people_tool.hpp"
#include "apps/viewer/editing/plan_marks.hpp"

namespace simrob::host::viewer {
namespace {

constexpr double least_side = 0.01;  // m

bool is_map(const Situation& situation, Entity entity) {
    return entity.kind == Entity::Kind::object && situation.world.objects[entity.index].map;
}

/// What robots drive on or in, such as a street or an office. A drag on that is meant for the camera.
bool is_terrain(const ToolContext& site, Entity entity) {
    if (entity.is_robot()) return false;
    const Situation& situation = site.situation;
    if (is_map(situation, entity)) return true;
    const Bounds extent = situation.extent_of(entity);
    if (extent.sizes().head<2>().minCoeff() < 3 * robot_size(site)) return false;
    return std::ranges::any_of(situation.now.robots, [&](const RobotSnapshot& robot) {
        Vec3 place = situation.pose_of(entity).to_local(robot.links.front().position);
        place.z() = extent.center().z();
        return extent.contains(place);
    });
}

/// To 0.1 mm and 0.01 degrees, since a pose that physics has left has many more digits than a file should.
Pose rounded_pose(const Pose& pose) {
    const auto angle = [](double exact) { return std::round(100 * exact / degree) * degree / 100; };
    return {(1e4 * pose.position).array().round() / 1e4,
            rotation_from(angle(pose.yaw()), angle(pose.pitch()), angle(pose.roll()))};
}

/// "crate_1" for "crate" or "crate_7", or the first such name that is free.
std::string numbered_name(const std::string& like, const Situation& situation) {
    const std::string stem = like.substr(0, like.find_last_not_of("0123456789_ ") + 1);
    return first_free(stem + "_", [&](const std::string& name) { return situation.find(name).has_value(); });
}

void sketch_path(Sketch& sketch, const CyclicPath& path) {
    const Ink ink{{0.2F, 0.95F, 0.85F}, 0.9};
    sketch.label("Path of an object", ink.colour, LegendEntry::Symbol::line);
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        sketch.line({path.points[i], ink}, {path.points[(i + 1) % path.points.size()], ink}, 2);
        sketch.dot({path.points[i], ink}, 8);
    }
}

}  // namespace

Pose editable_pose(const Situation& situation, Entity entity) {
    const bool has_path = !entity.is_robot() && situation.world.objects[entity.index].path;
    return has_path ? situation.world.objects[entity.index].geom.pose : situation.pose_of(entity);
}

Edit placement(const Situation& situation, Entity entity, const Pose& pose) {
    const std::string& name = situation.name_of(entity);
    if (entity.is_robot()) return edit::PlaceRobot{name, rounded_pose(pose), situation.pose_of(entity)};
    return edit::PlaceObject{name, rounded_pose(pose)};
}

Edit resizing(const std::string& name, Geom geom, Vec3 size) {
    const Vec3 old_size = 2 * geom.envelope().shape.half_size;
    size = size.cwiseMax(old_size.cwiseMin(least_side));
    if (!geom.mesh && geom.shape.kind != Shape::Kind::box) {
        const int round_axes = geom.shape.kind == Shape::Kind::sphere ? 3 : 2;
        Eigen::Index changed = 0;
        (size - old_size).head(round_axes).cwiseAbs().maxCoeff(&changed);
        size.head(round_axes).setConstant(double{size[changed]});
    }
    const double foot = geom.bounds().min().z();
    geom.shape.half_size = size / 2;
    geom.mesh_scale = geom.mesh_scale.cwiseProduct(size.cwiseQuotient(old_size));
    geom.pose.position.z() += foot - geom.bounds().min().z();
    return edit::ResizeObject{name, (1e4 * size).array().round() / 1e4, rounded_pose(geom.pose)};
}

void WorldTool::pick(const std::string& name) {
    picked_ = name;
    path_.reset();
    polylines.unpick();
}

void WorldTool::pick(const Polyline& polyline) {
    pick("");
    polylines.pick(polyline);
}

Tool::Press WorldTool::press(const Pointer& pointer, const ToolContext& site) {
    is_holding_ = false;
    if (pen.is_drawing()) return {true, pen.click(pointer, site)};
    if (adding || importing) return add_at(pointer, site);
    if (const std::optional<Entity> current = picked(site); path_ && current)
        return extend_path(*path_, *current, pointer, site);
    is_holding_ = hold_something(pointer, site);
    if (is_holding_ && polylines.picked() != nullptr) picked_.clear();
    return {is_holding_};
}

bool WorldTool::hold_something(const Pointer& pointer, const ToolContext& site) {
    const Situation& situation = site.situation;
    if (const std::optional<Entity> current = picked(site); current && !is_map(situation, *current)) {
        if (const std::optional<Handle> handle = handle_under(pointer, situation, *current)) {
            take_hold(handle->grip, handle->position, *current, site);
            return true;
        }
    }
    if (polylines.hold_corner(pointer)) return true;
    if (const std::optional<std::size_t> person = person_under(pointer, situation)) {
        if (polylines.hold_person(situation.world.population.people[*person].name, pointer)) return true;
    }
    const auto hit = site.queries.first_hit(pointer.eye(), pointer.far_end(), situation, [](Entity) { return true; });
    if (!hit || is_terrain(site, hit->entity)) return polylines.hold_line(pointer);
    const Vec3 point = pointer.eye() + hit->fraction * (pointer.far_end() - pointer.eye());
    if (polylines.hold_wall(situation.name_of(hit->entity), point)) return true;
    pick(situation.name_of(hit->entity));
    take_hold(Grip::body, point, hit->entity, site);
    return true;
}

/// At the height of its foot, so that the path passes over the spot that was clicked.
Tool::Press WorldTool::extend_path(CyclicPath& path, Entity entity, const Pointer& pointer, const ToolContext& site) {
    const double height = path.points.front().z();
    const std::optional<Vec3> point = pointer.on_level(height + site.situation.extent_of(entity).min().z());
    if (!point) return {};
    path.points.push_back(grid.snap_point({point->x(), point->y(), height}));
    return {.change = edit::SetPath{picked_, path}};
}

Tool::Press WorldTool::add_at(const Pointer& pointer, const ToolContext& site) {
    const std::optional<Vec3> floor = floor_under(pointer, site);
    if (!floor) return {};
    const Vec3 foot = rounded_pose({grid.snap_point(*floor)}).position;
    if (const std::optional<Import> import = std::exchange(importing, std::nullopt))
        return {.change = addition(*import, foot, site)};
    const Shape::Kind kind = std::exchange(adding, std::nullopt).value_or(Shape::Kind::box);
    const double side = std::max(std::round(8 * std::pow(robot_size(site), 0.7)) / 10, 0.1);
    const double width = kind == Shape::Kind::cylinder ? 0.6 * side : side;
    pick(numbered_name(std::array{"box", "cylinder", "sphere"}.at(static_cast<std::size_t>(kind)), site.situation));
    return {.change = edit::AddObject{picked_, {kind, Vec3(width, width, side) / 2}, foot + Vec3(0, 0, side / 2)}};
}

Edit WorldTool::addition(const Import& import, const Vec3& at, const ToolContext& site) {
    std::string stem = std::filesystem::path(import.source).stem().string();
    std::ranges::replace(stem, '.', '_');  // a dot would end the name in --set
    pick(site.situation.find(stem) ? numbered_name(stem, site.situation) : stem);
    if (import.content == FileContent::robot) return edit::SetModel{picked_, import.source, at};
    return edit::AddFile{picked_, import.content, import.source, at};
}

void WorldTool::take_hold(Grip grip, const Vec3& point, Entity entity, const ToolContext& site) {
    grip_ = grip;
    held_point_ = point;
    held_pose_ = editable_pose(site.situation, entity);
    seen_pose_ = site.situation.pose_of(entity);
    if (entity.is_robot()) return;
    held_geom_ = site.situation.world.objects[entity.index].geom;
    held_geom_.pose = held_pose_;
}

std::optional<Edit> WorldTool::resize(const Pointer& pointer) const {
    const int axis = static_cast<int>(grip_);
    const std::optional<double> pulled = pointer.along(held_point_, seen_pose_.rotation.col(axis));
    if (!pulled) return std::nullopt;
    Vec3 size = 2 * held_geom_.envelope().shape.half_size;
    const double growth = (grip_ == Grip::along_z ? 1 : 2) * *pulled;  // it grows upwards, or to both sides
    size[axis] = std::max(grid.snap_length(size[axis] + growth), grid.is_on ? std::min(size[axis], grid.spacing) : 0);
    return resizing(picked_, held_geom_, size);
}

std::optional<Edit> WorldTool::drag(const Pointer& pointer, const ToolContext& site) {
    if (!is_holding_) return std::nullopt;
    const std::optional<Entity> entity = picked(site);
    if (!entity) return polylines.drag(pointer);
    if (grip_ != Grip::body && grip_ != Grip::turn) return resize(pointer);
    const std::optional<Vec3> point = pointer.on_level(held_point_.z());
    if (!point) return std::nullopt;
    Pose pose = held_pose_;
    if (grip_ == Grip::body) {
        pose.position = grid.snap_point(pose.position + *point - held_point_);
    } else {
        const auto bearing = [&](const Vec3& of) {
            return std::atan2(of.y() - seen_pose_.position.y(), of.x() - seen_pose_.position.x());
        };
        const double yaw = grid.snap_angle(pose.yaw() + bearing(*point) - bearing(held_point_));
        pose.rotation = rotation_from(yaw - pose.yaw()) * pose.rotation;
    }
    return placement(site.situation, *entity, pose);
}

std::optional<Edit> WorldTool::removal(const ToolContext& site) {
    if (pen.is_drawing()) return pen.removal();
    const std::optional<Entity> entity = picked(site);
    if (!entity) return polylines.removal();
    const std::string name = picked_;
    pick("");
    if (entity->is_robot()) return edit::RemoveRobot{name};
    return edit::RemoveObject{name};
}

std::optional<Edit> WorldTool::duplication(const ToolContext& site) {
    if (pen.is_drawing()) return std::nullopt;
    const Situation& situation = site.situation;
    const std::optional<Entity> entity = picked(site);
    if (!entity) return polylines.duplication(site);
    if (is_map(situation, *entity)) return std::nullopt;
    Pose pose = editable_pose(situation, *entity);
    const Vec2 size = transformed(situation.extent_of(*entity), pose).sizes().head<2>();
    const int axis = size.x() <= size.y() + 1e-6 ? 0 : 1;  // beside its longer side
    pose.position[axis] += std::ceil(size[axis] / grid.spacing + 0.5) * grid.spacing;
    const std::string original = picked_;
    pick(numbered_name(original, situation));
    if (entity->is_robot()) return edit::CopyRobot{picked_, original, rounded_pose(pose)};
    return edit::CopyObject{picked_, original, rounded_pose(pose)};
}

void WorldTool::begin_path(const ToolContext& site) {
    const std::optional<Entity> entity = picked(site);
    if (!entity || entity->is_robot()) return;
    stop();
    const std::optional<CyclicPath>& old = site.situation.world.objects[entity->index].path;
    const double speed = old ? old->speed : std::round(50 * std::min(robot_size(site), 1.0)) / 100;
    path_ = CyclicPath{{rounded_pose(site.situation.pose_of(*entity)).position}, speed};
}

bool WorldTool::finish() {
    const bool was_busy = pen.is_drawing() || adding || importing || path_;
    pen.is_drawing() ? pen.finish() : stop();
    return was_busy;
}

void WorldTool::stop() {
    pen.put_down();
    adding.reset();
    importing.reset();
    path_.reset();
}

bool WorldTool::cancel() {
    return finish() || polylines.unpick() || !std::exchange(picked_, {}).empty();
}

std::string WorldTool::hint() const {
    if (pen.is_drawing()) return pen.hint();
    if (adding || importing) return "Click where it should stand. Esc cancels";
    return path_ ? "Click the points of the path. Right click or Enter ends it" : "";
}

void WorldTool::sketch(Sketch& sketch, const ToolContext& site) const {
    for (const Object& object : site.situation.world.objects) {
        if (object.path) sketch_path(sketch, *object.path);
    }
    sketch_places_and_routes(sketch, target_.plan());
    if (pen.is_drawing()) return pen.sketch(sketch);
    polylines.sketch(sketch);
    const std::optional<Entity> entity = picked(site);
    if (!entity) return;
    sketch.outline(site.situation.extent_of(*entity), site.situation.pose_of(*entity), {picked_colour, 0.9}, 2);
    if (!path_ && !is_map(site.situation, *entity)) sketch_handles(sketch, site.situation, *entity);
}

}  // namespace simrob::host::viewer
