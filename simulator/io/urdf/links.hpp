// A URDF's links as urdfdom reads them, each placed in the root's frame with every joint at zero.
#pragma once

#include <optional>
#include <vector>

#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/urdf/paths.hpp"

namespace simrob::host {

class UrdfXml;

/// A collision or a visual, in its link's frame.
struct UrdfSolid {
    Geom geom;
    std::filesystem::path mesh_file;

    /// The shape, or the box around the mesh, for a link at this pose.
    PlacedShape envelope(const Pose& link) const {
        const PlacedShape own = geom.envelope();
        return {own.shape, link * geom.pose * own.pose};
    }
};

/// The joint between a link and its parent. Zeros stand for limits that are not stated.
struct UrdfJoint {
    enum class Kind { fixed, turns, slides, floats, other };

    std::string name;
    Kind kind = Kind::fixed;
    Vec3 axis = Vec3::Zero();  ///< in the link's frame
    double least = 0;
    double most = 0;
    double max_rate = 0;
    double max_effort = 0;
    double damping = 0;
    double friction = 0;
    bool is_continuous = false;

    double swing() const { return (most - least) / 2; }  ///< how far it goes each way
    bool moves() const { return kind == Kind::turns || kind == Kind::slides; }
};

struct UrdfLink {
    std::string name;
    Location location;
    std::optional<std::size_t> parent;  ///< comes earlier in the list
    UrdfJoint joint;
    Pose pose;

    double mass = 0;
    Pose inertial_frame;  ///< in the link's
    Mat3 inertia = Mat3::Zero();
    std::vector<UrdfSolid> collisions;
    std::vector<UrdfSolid> visuals;
};

std::vector<UrdfLink> read_urdf_links(const UrdfXml& xml, const PackageFolders& packages, AssetCache& assets);

/// In a URDF, a mesh is taken as it lies in its file, unless that is glTF.
std::optional<UpAxis> urdf_up_axis(const std::filesystem::path& mesh_file);

}  // namespace simrob::host
