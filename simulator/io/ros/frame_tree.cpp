#include "io/ros/frame_tree.hpp"

#include "io/ros/geometry.hpp"

namespace simrob::host::ros {

void FrameTree::add(const TFMessage& message) {
    for (const auto& [header, child, transform] : message.transforms) {
        const Pose pose = to_pose(transform.translation, transform.rotation);
        if (pose.position.allFinite() && pose.rotation.allFinite()) edges_[child] = {header.frame_id, pose};
    }
}

std::optional<Pose> FrameTree::pose_on_robot(std::string frame) const {
    std::optional<Pose> found;
    Pose pose;
    for (std::size_t steps = 0; steps <= edges_.size(); ++steps) {  // which a loop would exceed
        if (frame.ends_with("base_footprint")) return pose;
        if (frame.ends_with("base_link")) found = pose;
        const auto edge = edges_.find(frame);
        if (edge == edges_.end()) break;
        pose = edge->second.pose * pose;
        frame = edge->second.parent;
    }
    return found;
}

}  // namespace simrob::host::ros
