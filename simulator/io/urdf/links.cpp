#include "io/urdf/links.hpp"

#include <console_bridge/console.h>
#include <fmt/format.h>
#include <urdf_parser/urdf_parser.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "io/urdf/xml.hpp"

namespace simrob::host {
namespace {

/// urdfdom logs its errors, and after some of them carries on without the part at fault.
class UrdfdomErrors final : public console_bridge::OutputHandler {
public:
    UrdfdomErrors() { console_bridge::useOutputHandler(this); }
    UrdfdomErrors(const UrdfdomErrors&) = delete;
    UrdfdomErrors& operator=(const UrdfdomErrors&) = delete;
    ~UrdfdomErrors() override { console_bridge::restorePreviousOutputHandler(); }

    void log(const std::string& message, console_bridge::LogLevel level, const char* /*file*/, int /*line*/) override {
        constexpr std::size_t enough = 300;
        if (level < console_bridge::CONSOLE_BRIDGE_LOG_ERROR || text.size() > enough) return;
        text += (text.empty() ? "" : "; ") + message.substr(0, message.find_last_not_of(".! ") + 1);
    }

    std::string text;
};

urdf::ModelInterfaceSharedPtr parse_with_urdfdom(const UrdfXml& xml) {
    static std::mutex one_log;
    const std::lock_guard lock(one_log);
    UrdfdomErrors errors;
    urdf::ModelInterfaceSharedPtr model = urdf::parseURDF(xml.text());
    if (model && errors.text.empty()) return model;
    throw InputError(xml.location_named_in(errors.text),
                     fmt::format("not a valid URDF: {}. Correct the element", errors.text));
}

Vec3 from_urdf(const urdf::Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

Pose from_urdf(const urdf::Pose& pose) {
    const urdf::Rotation& turn = pose.rotation;
    return {from_urdf(pose.position), Eigen::Quaterniond(turn.w, turn.x, turn.y, turn.z).toRotationMatrix()};
}

UrdfJoint::Kind kind_of(const urdf::Joint& source) {
    if (source.type == urdf::Joint::CONTINUOUS || source.type == urdf::Joint::REVOLUTE) return UrdfJoint::Kind::turns;
    if (source.type == urdf::Joint::PRISMATIC) return UrdfJoint::Kind::slides;
    if (source.type == urdf::Joint::FLOATING) return UrdfJoint::Kind::floats;
    return source.type == urdf::Joint::FIXED ? UrdfJoint::Kind::fixed : UrdfJoint::Kind::other;
}

UrdfJoint from_urdf(const urdf::Joint& source) {
    UrdfJoint joint{source.name, kind_of(source)};
    if (!joint.moves()) return joint;
    joint.axis = from_urdf(source.axis).normalized();
    joint.is_continuous = source.type == urdf::Joint::CONTINUOUS;
    if (source.dynamics) {
        joint.damping = source.dynamics->damping;
        joint.friction = source.dynamics->friction;
    }
    if (const auto& limits = source.limits) {
        if (!joint.is_continuous) std::tie(joint.least, joint.most) = std::pair(limits->lower, limits->upper);
        joint.max_rate = limits->velocity;
        joint.max_effort = limits->effort;
    }
    return joint;
}

class LinkReader {
public:
    LinkReader(const UrdfXml& xml, const PackageFolders& packages, AssetCache& assets)
        : xml_(xml), packages_(packages), assets_(assets) {}

    UrdfLink read(const urdf::Link& source) const {
        UrdfLink link{source.name, xml_.location_of_link(source.name)};
        if (const auto& inertial = source.inertial) {
            if (inertial->mass < 0) throw InputError(link.location, "this link's mass is negative; correct it");
            link.mass = inertial->mass;
            link.inertial_frame = from_urdf(inertial->origin);
            link.inertia = Mat3{{inertial->ixx, inertial->ixy, inertial->ixz},
                                {inertial->ixy, inertial->iyy, inertial->iyz},
                                {inertial->ixz, inertial->iyz, inertial->izz}};
        }
        for (const auto& collision : source.collision_array) {
            add_solid(*collision->geometry, collision->origin, link.location, link.collisions);
        }
        for (const auto& visual : source.visual_array) {
            if (!add_solid(*visual->geometry, visual->origin, link.location, link.visuals) || !visual->material)
                continue;
            // Other formats bring materials of their own.
            const std::string format = lower_case(link.visuals.back().mesh_file.extension().string());
            const urdf::Color& colour = visual->material->color;
            if (format.empty() || format == ".stl") link.visuals.back().geom.colour = {colour.r, colour.g, colour.b};
        }
        return link;
    }

private:
    /// Returns false for a shape without volume, which files use as a placeholder.
    bool add_solid(const urdf::Geometry& geometry, const urdf::Pose& origin, const Location& location,
                   std::vector<UrdfSolid>& solids) const {
        UrdfSolid solid{{from_urdf(origin)}};
        Geom& geom = solid.geom;
        if (const auto* mesh = dynamic_cast<const urdf::Mesh*>(&geometry)) {
            solid.mesh_file = find_urdf_resource(mesh->filename, location, packages_, assets_.files());
            geom.mesh = assets_.mesh(Value::scalar(solid.mesh_file.string(), location), urdf_up_axis(solid.mesh_file));
            geom.mesh_scale = from_urdf(mesh->scale);
        } else if (const auto* box = dynamic_cast<const urdf::Box*>(&geometry)) {
            geom.shape = Shape::box(from_urdf(box->dim));
        } else if (const auto* cylinder = dynamic_cast<const urdf::Cylinder*>(&geometry)) {
            geom.shape = Shape::cylinder(cylinder->radius, cylinder->length);
        } else if (const auto* sphere = dynamic_cast<const urdf::Sphere*>(&geometry)) {
            geom.shape = Shape::sphere(sphere->radius);
        }
        const double thinnest = geom.envelope().shape.half_size.minCoeff();
        if (thinnest < 0) throw InputError(location, "a shape of this link has a negative size; correct it");
        if (thinnest < 1e-4) return false;
        solids.push_back(std::move(solid));
        return true;
    }

    const UrdfXml& xml_;
    const PackageFolders& packages_;
    AssetCache& assets_;
};

/// urdfdom accepts loops, and its links hold on to their children, so a loop would never be freed.
void check_is_tree(const urdf::ModelInterface& model, const UrdfXml& xml) {
    std::set<std::string> children;
    std::optional<std::string> in_loop;
    for (const auto& [name, joint] : model.joints_) {
        if (!children.insert(joint->child_link_name).second) in_loop = joint->child_link_name;
    }
    for (const auto& [name, link] : model.links_) {
        std::size_t steps = 0;
        for (auto above = link; above && !in_loop; above = above->getParent()) {
            if (++steps > model.links_.size()) in_loop = above->name;
        }
    }
    if (!in_loop) return;
    for (const auto& [name, link] : model.links_) {
        link->child_links.clear();
    }
    throw InputError(xml.location_of_link(*in_loop),
                     fmt::format("the joints make a loop through the link '{}'; remove one of them", *in_loop));
}

}  // namespace

std::optional<UpAxis> urdf_up_axis(const std::filesystem::path& mesh_file) {
    const std::string format = lower_case(mesh_file.extension().string());
    return format == ".gltf" || format == ".glb" ? std::nullopt : std::optional(UpAxis::z);
}

std::vector<UrdfLink> read_urdf_links(const UrdfXml& xml, const PackageFolders& packages, AssetCache& assets) {
    const urdf::ModelInterfaceSharedPtr model = parse_with_urdfdom(xml);
    check_is_tree(*model, xml);

    const LinkReader reader(xml, packages, assets);
    std::vector<UrdfLink> links{reader.read(*model->getRoot())};
    for (std::size_t parent = 0; parent < links.size(); ++parent) {
        for (const auto& child : model->getLink(links[parent].name)->child_links) {
            UrdfLink link = reader.read(*child);
            link.parent = parent;
            link.joint = from_urdf(*child->parent_joint);
            link.pose = links[parent].pose * from_urdf(child->parent_joint->parent_to_joint_origin_transform);
            links.push_back(std::move(link));
        }
    }
    return links;
}

}  // namespace simrob::host
