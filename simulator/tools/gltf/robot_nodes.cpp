#include "tools/gltf/robot_nodes.hpp"

#include <fmt/format.h>

#include "core/rendering/appearance.hpp"

namespace simrob::host::gltf {

RobotNodes::RobotNodes(SceneGraph& scene, Models& models, const RobotModel& robot, const RobotSnapshot& now)
    : scene_(scene) {
    const Pose& body = now.links.front();
    for (std::size_t i = 0; i < robot.links.size(); ++i) {
        const Link& link = robot.links[i];
        const std::string name = robot.name + "/" + link.name;
        links_.push_back(scene.add(i == 0 ? Node{.name = robot.name, .pose = body}
                                          : Node{name, links_.front(), body.relative(now.links[i])}));
        for (std::size_t look = 0; look < link.looks.size(); ++look) {
            models.add({fmt::format("{}/{}", name, look), links_.back()}, link.looks[look], {default_robot_colour});
        }
    }
}

void RobotNodes::update(const RobotSnapshot& now, Transition transition) {
    const Pose& body = now.links.front();
    scene_.move(links_.front(), body, transition);
    for (std::size_t i = 1; i < links_.size(); ++i) {
        scene_.move(links_[i], body.relative(now.links[i]));
    }
}

}  // namespace simrob::host::gltf
