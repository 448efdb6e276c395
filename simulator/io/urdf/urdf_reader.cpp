// Reads a URDF with urdfdom.
#include <console_bridge/console.h>
#include <fmt/format.h>
#include <urdf_parser/urdf_parser.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "io/scenario/geom_reader.hpp"
#include "io/urdf/links.hpp"
#include "io/urdf/urdf_syntax.hpp"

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

urdf::ModelInterfaceSharedPtr parse_with_urdfdom(const XmlFile& xml, const UrdfLines& lines) {
    static std::mutex one_log;
    const std::lock_guard lock(one_log);
    UrdfdomErrors errors;
    urdf::ModelInterfaceSharedPtr model = urdf::parseURDF(xml.text());
    if (model && errors.text.empty()) return model;
    throw InputError(lines.named_in(errors.text),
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
    if (const auto& mimic = source.mimic)
        std::tie(joint.mimicked, joint.multiplier, joint.offset) =
            std::tuple(mimic->joint_name, mimic->multiplier, mimic->offset);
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
    LinkReader(const UrdfLines& lines, ModelImport& import) : lines_(lines), import_(import) {}

    UrdfLink read(const urdf::Link& source) const {
        UrdfLink link{source.name, lines_.of_link(source.name)};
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
        bool has_lost_visual = false;
        for (const auto& visual : source.visual_array) {
            const std::optional<bool> is_added = import_.try_visual(
                [&] { return add_solid(*visual->geometry, visual->origin, link.location, link.visuals); });
            has_lost_visual = has_lost_visual || !is_added;
            if (!is_added.value_or(false) || !visual->material) continue;
            // Other formats bring materials of their own.
            const std::string format = lower_case(link.visuals.back().mesh_file.extension().string());
            const urdf::Color& colour = visual->material->color;
            if (format.empty() || format == ".stl") link.visuals.back().geom.colour = {colour.r, colour.g, colour.b};
        }
        if (has_lost_visual && !link.collisions.empty()) link.visuals = link.collisions;
        return link;
    }

private:
    /// Returns false for a shape without volume, which files use as a placeholder.
    bool add_solid(const urdf::Geometry& geometry, const urdf::Pose& origin, const Location& location,
                   std::vector<UrdfSolid>& solids) const {
        UrdfSolid solid{{from_urdf(origin)}};
        Geom& geom = solid.geom;
        if (const auto* mesh = dynamic_cast<const urdf::Mesh*>(&geometry)) {
            solid.mesh_file = import_.finder.find(mesh->filename, location);
            geom.mesh =
                import_.assets.mesh(Value::scalar(solid.mesh_file.string(), location), urdf_up_axis(solid.mesh_file));
            geom.mesh_scale = from_urdf(mesh->scale);
            check_mesh_reach(*geom.mesh, geom.mesh_scale, location);
        } else if (const auto* box = dynamic_cast<const urdf::Box*>(&geometry)) {
            geom.shape = Shape::box(from_urdf(box->dim));
        } else if (const auto* cylinder = dynamic_cast<const urdf::Cylinder*>(&geometry)) {
            geom.shape = Shape::cylinder(cylinder->radius, cylinder->length);
        } else if (const auto* sphere = dynamic_cast<const urdf::Sphere*>(&geometry)) {
            geom.shape = Shape::sphere(sphere->radius);
        }
        if (!has_volume(geom, location)) return false;
        solids.push_back(std::move(solid));
        return true;
    }

    const UrdfLines& lines_;
    ModelImport& import_;
};

/// urdfdom accepts loops, and its links hold on to their children, so a loop would never be freed.
void check_is_tree(const urdf::ModelInterface& model, const UrdfLines& lines) {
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
    throw InputError(lines.of_link(*in_loop),
                     fmt::format("the joints make a loop through the link '{}'; remove one of them", *in_loop));
}

/// What is for Gazebo and for ros2_control.
void read_extensions(const XmlNode& root, UrdfRobot& robot, AssetCache& assets) {
    for (const XmlNode& block : root.children()) {
        if (block.tag() == "transmission" || block.tag() == "ros2_control") robot.plugins.push_back(block);
        if (block.tag() != "gazebo") continue;
        const std::string link = block.attribute("reference");
        for (const XmlNode& child : block.children()) {
            if (child.tag() == "plugin") robot.plugins.push_back(child);
            if (child.tag() == "joint") assets.omit(child.location(), "a joint that only Gazebo has");
            if (child.tag() != "sensor") continue;
            if (std::ranges::count(robot.links, link, &UrdfLink::name) > 0) {
                robot.sensors.push_back({child, link, child["pose"].pose()});
            } else {
                assets.omit(child.location(),
                            fmt::format("the sensor '{}', since '{}' is not a link", child.attribute("name"), link));
            }
        }
    }
}

}  // namespace

UrdfRobot read_urdf_robot(const std::shared_ptr<XmlFile>& xml, ModelImport& import) {
    const UrdfLines lines = tidy_urdf(*xml, import.assets);
    const urdf::ModelInterfaceSharedPtr model = parse_with_urdfdom(*xml, lines);
    check_is_tree(*model, lines);

    const LinkReader reader(lines, import);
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
    UrdfRobot robot{xml, xml->location(), std::move(links)};
    read_extensions(xml->root(), robot, import.assets);
    return robot;
}

}  // namespace simrob::host
