#include "tools/gltf/camera_nodes.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host::gltf {
namespace {

constexpr double nearest_share = 0.02;  // of the distance to what a camera looks at

Pose pose_of(const viewer::View& view) {
    return pointing_along_x({view.eye(), view.rotation()});
}

/// The least from which all of a box is in the picture, with a small margin.
double distance_to_fit(const viewer::View& view, const Bounds& box) {
    const double up = 0.47 * viewer::View::height_at(1);  // for each metre ahead
    const double aside = up * standard_size.width / standard_size.height;
    double distance = 0.1;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 at = Pose{view.target, view.rotation()}.to_local(box.corner(Bounds::CornerType(corner)));
        distance = std::max(distance, std::max(std::abs(at.y()) / aside, std::abs(at.z()) / up) - at.x());
    }
    return distance;
}

const char* name_of_camera(CameraMode mode) {
    return camera_names.at(static_cast<std::size_t>(mode));
}

}  // namespace

CameraNodes::CameraNodes(Document& document, SceneGraph& scene, const Situation& start, std::size_t followed)
    : document_(document), scene_(scene), followed_(followed), queries_(start.world) {
    note_places(start);
    if (!start.world.camera_events.empty()) {
        intelligent_view_ = viewer::CameraRig(queries_, std::nullopt).view();
        intelligent_.observe(start);
        intelligent_.aim(start, queries_, intelligent_view_);
        intelligent_node_ = add_view(name_of_camera(CameraMode::intelligent), intelligent_view_, nearest_share);
    }
    for (const CameraMode mode : {CameraMode::follow, CameraMode::top, CameraMode::on_board}) {
        if (start.robots.empty()) break;
        viewer::CameraRig rig(queries_, subject(start));
        rig.set_mode(mode);
        rig.update(subject(start), infinity);
        followers_.push_back({rig, add_view(name_of_camera(mode), rig.view(), nearest_share * rig.view().distance)});
    }
}

NodeId CameraNodes::add_overview() {
    const Bounds framed = visited_.isEmpty()
                              ? bounds().extend(Vec3::Zero())
                              : grown(visited_, 2 + 0.1 * visited_.diagonal().norm()).intersection(bounds());
    viewer::View view{framed.center(), -60 * degree, 35 * degree};
    view.distance = distance_to_fit(view, framed);
    const auto is_clear = [&](const viewer::View& one) { return queries_.free_fraction(one.target, one.eye()) == 1; };
    // Steeper where a building is in the way. Under a roof that would not help.
    for (viewer::View raised = view; raised.elevation < 85 * degree; raised.elevation += 10 * degree) {
        raised.distance = distance_to_fit(raised, framed);
        viewer::View lower = raised;  // a view that only just clears a roof shows little else
        lower.elevation *= 0.75;
        if (!is_clear(raised) || !is_clear(lower)) continue;
        view = raised;
        break;
    }
    return add_view("overview", view, nearest_share * view.distance);
}

void CameraNodes::note_places(const Situation& situation) {
    const auto note = [&](Entity entity) {
        const Pose pose = situation.pose_of(entity);
        if (pose.position.allFinite()) visited_.extend(transformed(situation.extent_of(entity), pose));
    };
    for (std::size_t i = 0; i < situation.robots.size(); ++i) {
        note({Entity::Kind::robot, i});
    }
    for (std::size_t i = 0; i < situation.now.population.people.size(); ++i) {
        if (situation.now.population.people[i].activity != Activity::gone) note({Entity::Kind::person, i});
    }
    for (std::size_t i = 0; i < situation.world.objects.size(); ++i) {
        const Object& object = situation.world.objects[i];
        if (object.path || object.is_driven) note({Entity::Kind::object, i});  // a loose one may fall for ever
    }
}

void CameraNodes::add_sensors(const RobotModel& robot, const std::vector<NodeId>& links) {
    for (const SensorSpec& sensor : robot.sensors) {
        if (!sensor.gives_image()) continue;
        constexpr double nearest = 5e-3;  // m
        const PixelSize size{static_cast<int>(sensor.image.width), static_cast<int>(sensor.image.height)};
        // A kind from a user's library may give only its field of view.
        const double field_of_view = std::clamp(sensor.field_of_view, degree / 10, 170 * degree);
        const double across = sensor.property("fx", size.width / 2.0 / std::tan(field_of_view / 2));
        add({robot.name + "/" + sensor.name, links[sensor.link], pointing_along_x(sensor.pose)}, size,
            {across, sensor.property("fy", across)}, nearest);
    }
}

void CameraNodes::update(const Situation& situation, double elapsed, Transition transition) {
    note_places(situation);
    for (auto& [rig, node] : followers_) {
        rig.update(subject(situation), elapsed);
        scene_.move(node, pose_of(rig.view()), transition);
    }
    if (!intelligent_node_) return;
    intelligent_.observe(situation);
    const bool has_cut = intelligent_.aim(situation, queries_, intelligent_view_);
    scene_.move(*intelligent_node_, pose_of(intelligent_view_), has_cut ? Transition::cut : transition);
}

viewer::Subject CameraNodes::subject(const Situation& situation) const {
    const RobotModel& robot = *situation.robots[followed_];
    return {situation.now.robots[followed_].links.front(), robot.extent, robot.drive.wheel_count > 0};
}

NodeId CameraNodes::add_view(const std::string& name, const viewer::View& view, double nearest) {
    const double focal_length = standard_size.height / viewer::View::height_at(1);
    return add({.name = name, .pose = pose_of(view)}, standard_size, Vec2::Constant(focal_length), nearest);
}

NodeId CameraNodes::add(Node node, PixelSize size, const Vec2& focal_length, double nearest) {
    constexpr double farthest = 1e5;  // m
    node.name = "camera/" + node.name;
    const Vec2 spread = Vec2(size.width, size.height).cwiseQuotient(focal_length);  // of the picture, 1 m away
    const Json perspective{{"yfov", 2 * std::atan(spread.y() / 2)},
                           {"aspectRatio", spread.x() / spread.y()},
                           {"znear", nearest},
                           {"zfar", nearest + farthest}};
    node.content["camera"] =
        document_.add("cameras", {{"name", node.name}, {"type", "perspective"}, {"perspective", perspective}});
    node.content["extras"] = {{"width", size.width}, {"height", size.height}};
    names_.push_back(node.name);
    return scene_.add(std::move(node));
}

}  // namespace simrob::host::gltf
