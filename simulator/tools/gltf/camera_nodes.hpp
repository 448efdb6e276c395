// The cameras: those of the window, which move as they do there, and the robots' own.
#pragma once

#include "tools/cameras/camera_rig.hpp"
#include "tools/cameras/intelligent_camera.hpp"
#include "tools/gltf/scene_graph.hpp"

namespace simrob::host::gltf {

class CameraNodes {
public:
    /// Adds the window's cameras. `followed` is one of the robots, unless there are none.
    CameraNodes(Document& document, SceneGraph& scene, const Situation& start, std::size_t followed);

    /// `links` are the nodes of the robot's.
    void add_sensors(const RobotModel& robot, const std::vector<NodeId>& links);
    /// Call when the world's objects have changed.
    void follow(const World& world) { queries_.follow(world); }
    /// `elapsed` is the time since the last call, in seconds.
    void update(const Situation& situation, double elapsed, Transition transition);

    /// Call last. It stands still, and takes in all places where something has moved.
    NodeId add_overview();
    /// Round those places and the world.
    Bounds bounds() const { return queries_.bounds().merged(visited_); }
    const std::vector<std::string>& names() const { return names_; }

private:
    struct Follower {
        viewer::CameraRig rig;
        NodeId node = 0;
    };

    void note_places(const Situation& situation);
    viewer::Subject subject(const Situation& situation) const;
    /// `nearest` is the distance from which it sees.
    NodeId add_view(const std::string& name, const viewer::View& view, double nearest);
    /// Its focal length is in pixels, across and down.
    NodeId add(Node node, PixelSize size, const Vec2& focal_length, double nearest);

    Document& document_;
    SceneGraph& scene_;
    std::size_t followed_;
    viewer::SceneQueries queries_;
    std::vector<std::string> names_;
    Bounds visited_;
    std::vector<Follower> followers_;
    viewer::IntelligentCamera intelligent_;
    viewer::View intelligent_view_;
    std::optional<NodeId> intelligent_node_;  ///< if the scenario lists events for it
};

}  // namespace simrob::host::gltf
