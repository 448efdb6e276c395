// The fixed frames of a robot, as /tf_static tells them.
#pragma once

#include <map>
#include <optional>

#include "core/model/math.hpp"
#include "io/ros/messages.hpp"

namespace simrob::host::ros {

class FrameTree {
public:
    void add(const TFMessage& message);
    /// In the robot's base_footprint, or else its base_link. Nothing if it hangs on neither.
    std::optional<Pose> pose_on_robot(std::string frame) const;

private:
    struct Edge {
        std::string parent;
        Pose pose;
    };

    std::map<std::string, Edge> edges_;  ///< by child
};

}  // namespace simrob::host::ros
