#include "apps/viewer/editing/world_tool.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host::viewer {
namespace {

constexpr double least_side = 0.01;  // m

double robot_size(const ToolContext& site) {
    return site.situation.robots.empty() ? 1 : site.situation.robots[site.robot]->extent.sizes().maxCoeff();
}

/// What robots drive on or in, such as a street or an office. A drag on that is meant for the camera.
bool is_terrain(const ToolContext& site, Entity entity) {
    if (entity.is_robot()) return false;
    const Situation& situation = site.situation;
    if (situation.world.objects[entity.index].map) return true;
    const Bounds extent = situation.extent_of(entity);
    if (extent.sizes().head<2>().minCoeff() < 3 * robot_size(site)) return false;
    return std::ranges::any_of(situation.now.robots, [&](const RobotSnapshot& robot) {
        Vec3 place = situation.pose_of(entity).to_local(robot.links.front().position);
        place.z() = extent.center().z();
        return extent.contains(place);
    });
}

/// Those for the three sizes are on the faces of the box around it, and the one for turning stands off its front.
std::array<Vec3, 4> handles_of(const Situation& situation, Entity entity) {
    const Bounds extent = situation.extent_of(entity);
    const Pose& pose = situation.pose_of(entity);
    const auto on_face = [&](int axis, double beyond) {
        return pose.to_parent(extent.center() + Vec3::Unit(axis) * (extent.sizes()[axis] / 2 + beyond));
    };
    return {on_face(0, 0), on_face(1, 0), on_face(2, 0), on_face(0, std::min(0.5 * extent.sizes().maxCoeff(), 1.0))};
}

void sketch_path(Sketch& sketch, const CyclicPath& path) {
    const Ink ink{{0.2F, 0.95F, 0.85F}, 0.9};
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
    if (entity.is_robot()) return edit::PlaceRobot{situation.name_of(entity), pose, situation.pose_of(entity)};
    return edit::PlaceObject{situation.name_of(entity), pose};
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
    return edit::ResizeObject{name, size, geom.pose};
}

void WorldTool::pick(const std::string& name) {
    picked_ = name;
    path_.reset();
}

Tool::Press WorldTool::press(const Pointer& pointer, const ToolContext& site) {
    if (const auto kind = std::exchange(adding, std::nullopt)) return add_object(*kind, pointer, site);
    const std::optional<Entity> current = picked(site);
    if (path_ && current) {
        // At the height of its foot, so that the path passes over the spot that was clicked.
        const double height = path_->points.front().z();
        const double foot = height + site.situation.extent_of(*current).min().z();
        const std::optional<Vec3> point = pointer.on_level(foot);
        if (!point) return {};
        path_->points.emplace_back(point->x(), point->y(), height);
        return {.change = edit::SetPath{picked_, *path_}};
    }
    if (const std::optional<Grip> grip = handle_under(pointer, site); grip && current) {
        take_hold(*grip, handles_of(site.situation, *current).at(static_cast<std::size_t>(*grip)), *current, site);
        return {true};
    }
    const auto hit =
        site.queries.first_hit(pointer.eye(), pointer.far_end(), site.situation, [](Entity) { return true; });
    if (!hit || is_terrain(site, hit->entity)) return {};
    pick(site.situation.name_of(hit->entity));
    take_hold(Grip::body, pointer.eye() + hit->fraction * (pointer.far_end() - pointer.eye()), hit->entity, site);
    return {true};
}

Tool::Press WorldTool::add_object(Shape::Kind kind, const Pointer& pointer, const ToolContext& site) {
    const std::optional<Vec3> foot = floor_under(pointer, site);
    if (!foot) return {};
    const double side = std::max(std::round(40 * std::pow(robot_size(site), 0.7)) / 50, 0.05);
    const Shape shape{
        kind, Vec3(kind == Shape::Kind::cylinder ? 0.6 : 1, kind == Shape::Kind::cylinder ? 0.6 : 1, 1) * side / 2};
    constexpr std::array stems{"new_box_", "new_cylinder_", "new_sphere_"};
    pick(first_free(stems.at(static_cast<std::size_t>(kind)),
                    [&](const std::string& name) { return site.situation.find(name).has_value(); }));
    return {.change = edit::AddObject{picked_, shape, *foot + Vec3(0, 0, side / 2)}};
}

std::optional<WorldTool::Grip> WorldTool::handle_under(const Pointer& pointer, const ToolContext& site) const {
    const std::optional<Entity> entity = picked(site);
    if (!entity) return std::nullopt;
    const std::array<Vec3, 4> handles = handles_of(site.situation, *entity);
    const auto* const first = entity->is_robot() ? &handles.back() : handles.data();
    const auto* const nearest =
        std::ranges::min_element(first, handles.end(), {}, [&](const Vec3& handle) { return pointer.gap_to(handle); });
    return pointer.is_on(*nearest) ? std::optional(static_cast<Grip>(nearest - handles.data())) : std::nullopt;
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

std::optional<Edit> WorldTool::drag(const Pointer& pointer, const ToolContext& site) {
    const std::optional<Entity> entity = picked(site);
    if (!entity) return std::nullopt;
    if (grip_ != Grip::body && grip_ != Grip::turn) {
        const int axis = static_cast<int>(grip_);
        const std::optional<double> pulled = pointer.along(held_point_, seen_pose_.rotation.col(axis));
        if (!pulled) return std::nullopt;
        const double growth = (grip_ == Grip::along_z ? 1 : 2) * *pulled;  // it grows upwards, or to both sides
        return resizing(picked_, held_geom_, 2 * held_geom_.envelope().shape.half_size + growth * Vec3::Unit(axis));
    }
    const std::optional<Vec3> point = pointer.on_level(held_point_.z());
    if (!point) return std::nullopt;
    Pose pose = held_pose_;
    if (grip_ == Grip::body) {
        pose.position += *point - held_point_;
    } else {
        const auto bearing = [&](const Vec3& of) {
            return std::atan2(of.y() - seen_pose_.position.y(), of.x() - seen_pose_.position.x());
        };
        pose.rotation = rotation_from(bearing(*point) - bearing(held_point_)) * pose.rotation;
    }
    return placement(site.situation, *entity, pose);
}

std::optional<Edit> WorldTool::removal(const ToolContext& site) {
    const std::optional<Entity> entity = picked(site);
    if (!entity || entity->is_robot()) return std::nullopt;
    path_.reset();
    return edit::RemoveObject{picked_};
}

void WorldTool::begin_path(const ToolContext& site) {
    const std::optional<Entity> entity = picked(site);
    if (!entity || entity->is_robot()) return;
    const std::optional<CyclicPath>& old = site.situation.world.objects[entity->index].path;
    path_ =
        CyclicPath{{site.situation.pose_of(*entity).position}, old ? old->speed : std::min(robot_size(site), 1.0) / 2};
}

bool WorldTool::cancel() {
    if (std::exchange(adding, std::nullopt) || std::exchange(path_, std::nullopt)) return true;
    return !std::exchange(picked_, {}).empty();
}

void WorldTool::sketch(Sketch& sketch, const ToolContext& site) const {
    for (const Object& object : site.situation.world.objects) {
        if (object.path) sketch_path(sketch, *object.path);
    }
    const std::optional<Entity> entity = picked(site);
    if (!entity) return;
    sketch.outline(site.situation.extent_of(*entity), site.situation.pose_of(*entity), {picked_colour, 0.9}, 2);
    if (path_) return;
    const std::array<Vec3, 4> handles = handles_of(site.situation, *entity);
    sketch.line({handles[0], {picked_colour}}, {handles[3], {picked_colour}}, 2);
    sketch_handle(sketch, handles[3], picked_colour);
    constexpr std::array<Colour, 3> axis_colours{{{1, 0.35F, 0.3F}, {0.4F, 0.9F, 0.4F}, {0.4F, 0.65F, 1}}};
    for (std::size_t axis = 0; axis < 3 && !entity->is_robot(); ++axis) {
        sketch_handle(sketch, handles.at(axis), axis_colours.at(axis), 11);
    }
}

}  // namespace simrob::host::viewer
