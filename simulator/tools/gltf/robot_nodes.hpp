// A robot: a node for its body, and under that one for each other link.
#pragma once

#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"
#include "tools/gltf/models.hpp"

namespace simrob::host::gltf {

class RobotNodes {
public:
    RobotNodes(SceneGraph& scene, Models& models, const RobotModel& robot, const RobotSnapshot& now);

    void update(const RobotSnapshot& now, Transition transition);
    /// As RobotModel::links.
    const std::vector<NodeId>& links() const { return links_; }

private:
    SceneGraph& scene_;
    std::vector<NodeId> links_;
};

}  // namespace simrob::host::gltf
