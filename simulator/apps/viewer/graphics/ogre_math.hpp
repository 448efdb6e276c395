// Our vectors and poses as Ogre's. Both use the same world frame.
#pragma once

#include <OgrePose.h>  // or clang-tidy takes Ogre's forward declaration of Pose for a misplaced one of ours
#include <OgreSceneNode.h>

#include "core/model/math.hpp"

namespace simrob::host::viewer {

inline Ogre::Vector3 to_ogre(const Vec3& vector) {
    return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

inline void place(Ogre::SceneNode& node, const Pose& pose) {
    if (!pose.position.allFinite() || !pose.rotation.allFinite()) return;  // Ogre would abort
    const Mat3& axes = pose.rotation;
    node.setPosition(to_ogre(pose.position));
    node.setOrientation(Ogre::Quaternion(to_ogre(axes.col(0)), to_ogre(axes.col(1)), to_ogre(axes.col(2))));
}

/// `pose` looks along its x axis with z up; Ogre's cameras look along -z with y up.
inline void place_camera(Ogre::SceneNode& node, const Pose& pose) {
    place(node, pose * Pose{Vec3::Zero(), Mat3{{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}}});
}

}  // namespace simrob::host::viewer
