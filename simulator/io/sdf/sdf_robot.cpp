#include "io/sdf/sdf_robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/sdf/geometry.hpp"

namespace simrob::host {
namespace sdf {
namespace {

UrdfJoint read_joint(const Joint& source, std::size_t axis_number) {
    const std::string type = source.element.attribute("type");
    const XmlNode axis = source.element[axis_number == 0 ? "axis" : "axis2"];
    UrdfJoint joint{source.name + (axis_number == 0 ? "" : "_2"), UrdfJoint::Kind::turns, source.axes.at(axis_number)};
    if (type == "fixed") joint.kind = UrdfJoint::Kind::fixed;
    if (type == "prismatic") joint.kind = UrdfJoint::Kind::slides;
    if (type == "ball") joint.kind = UrdfJoint::Kind::ball;
    if (type == "screw" || type == "gearbox") joint.kind = UrdfJoint::Kind::other;

    const double least = axis["limit/lower"].number(-infinity);
    const double most = axis["limit/upper"].number(infinity);
    constexpr double unlimited = 1e3;  // Gazebo writes 1e16
    joint.is_continuous = joint.kind == UrdfJoint::Kind::turns && (type == "continuous" || most - least > unlimited);
    if (!joint.is_continuous)
        std::tie(joint.least, joint.most) = std::pair(std::max(least, -unlimited), std::min(most, unlimited));
    // Gazebo has no other way to keep a link apart from its parent.
    if (joint.moves() && type != "ball" && !joint.is_continuous && least == 0 && most == 0)
        joint.kind = UrdfJoint::Kind::fixed;
    const auto limit = [&](const char* path) {
        const double value = axis[path].number(0);
        return value > 0 && value < infinity ? value : 0;
    };
    joint.max_effort = limit("limit/effort");
    joint.max_rate = limit("limit/velocity");
    joint.damping = limit("dynamics/damping");
    joint.friction = limit("dynamics/friction");
    joint.mimicked = axis["mimic"].attribute("joint");
    joint.multiplier = axis["mimic/multiplier"].number(1);
    joint.offset = axis["mimic/offset"].number(0) - joint.multiplier * axis["mimic/reference"].number(0);
    return joint;
}

/// SDF's links are a graph, with any link's joint anywhere. This makes a tree of it, with each link's frame at its
/// joint.
class TreeBuilder {
public:
    TreeBuilder(const Model& model, ModelImport& import)
        : model_(model), import_(import), places_(model.links.size()), is_used_(model.joints.size()) {}

    UrdfRobot build() {
        robot_.plugins = model_.plugins;
        const auto anchor = std::ranges::find_if(model_.joints, [](const Joint& joint) { return !joint.parent; });
        if (anchor != model_.joints.end() || std::ranges::all_of(model_.links, &Link::is_static))
            robot_.links.push_back({"world", model_.element.location()});
        if (anchor != model_.joints.end()) {
            is_used_[anchor - model_.joints.begin()] = true;
            add_below(0, *anchor, anchor->child);
        }
        // The first that no joint hangs, and then any that are still loose.
        for (const bool takes_any : {false, true}) {
            for (std::size_t link = 0; link < model_.links.size(); ++link) {
                if (places_[link] || (!takes_any && std::ranges::count(model_.joints, link, &Joint::child) > 0))
                    continue;
                if (robot_.links.size() > 1 && !model_.links[link].is_static)
                    omit(model_.links[link].element, "the free motion of the link '{}', which has no joint",
                         model_.links[link].name);
                add(link, {.parent = robot_.links.empty() ? std::nullopt : std::optional<std::size_t>(0),
                           .pose = model_.links[link].pose});
            }
        }
        return std::move(robot_);
    }

private:
    void omit(const XmlNode& element, std::string_view pattern, const std::string& name) const {
        import_.assets.omit(element.location(), fmt::format(fmt::runtime(pattern), name));
    }

    void add_below(std::size_t parent, const Joint& source, std::size_t link) {
        const std::string type = source.element.attribute("type");
        UrdfJoint joint = read_joint(source, 0);
        if (link != source.child) joint.axis = -joint.axis;
        if (type == "universal" || type == "revolute2") {
            robot_.links.push_back({source.name + "_hub", source.element.location(), parent, joint, source.pose});
            std::tie(parent, joint) = std::pair(robot_.links.size() - 1, read_joint(source, 1));
        }
        if (source.element["axis/dynamics/spring_stiffness"].number(0) != 0)
            omit(source.element, "the spring of the joint '{}'", source.name);
        add(link, {.parent = parent, .joint = joint, .pose = joint.moves() ? source.pose : model_.links[link].pose});
    }

    void add(std::size_t number, UrdfLink link) {
        if (robot_.links.size() >= most_urdf_links)
            model_.element.fail(fmt::format("it has more than the limit of {} links; merge some", most_urdf_links));
        const std::size_t place = robot_.links.size();
        places_[number] = place;
        fill_in(link, model_.links[number]);
        robot_.links.push_back(std::move(link));
        for (const bool is_reversed : {false, true}) {
            for (std::size_t i = 0; i < model_.joints.size(); ++i) {
                const Joint& joint = model_.joints[i];
                if (is_used_[i] || !joint.parent || (is_reversed ? joint.child : *joint.parent) != number) continue;
                const std::size_t other = is_reversed ? *joint.parent : joint.child;
                // A gearbox only couples two links that have joints of their own.
                const bool closes_loop = places_[other] || joint.element.attribute("type") == "gearbox";
                if (is_reversed && !closes_loop && std::ranges::count(model_.joints, other, &Joint::child) > 0)
                    continue;
                is_used_[i] = true;
                if (closes_loop) omit(joint.element, "the joint '{}', which closes a loop", joint.name);
                if (!closes_loop) add_below(place, joint, other);
            }
        }
    }

    void fill_in(UrdfLink& link, const Link& source) {
        const Pose own_frame = link.pose.relative(source.pose);
        link.name = source.name;
        link.location = source.element.location();
        const XmlNode inertial = source.element["inertial"];
        const bool is_frame = !inertial && std::ranges::none_of(source.parts, [](const Part& part) {
            return part.element.tag() != "sensor";
        });
        link.mass = is_frame ? 0 : source.mass();
        if (link.mass < 0) inertial.fail("this link's mass is negative; correct it");
        link.inertial_frame = own_frame * inertial["pose"].pose();
        const auto moment = [&](const char* tag) { return inertial["inertia"][tag].number(0); };
        link.inertia = Mat3{{moment("ixx"), moment("ixy"), moment("ixz")},
                            {moment("ixy"), moment("iyy"), moment("iyz")},
                            {moment("ixz"), moment("iyz"), moment("izz")}};
        bool has_lost_visual = false;
        std::optional<Colour> colour;
        for (const auto& [element, pose] : source.parts) {
            const Part part{element, own_frame * pose};
            if (element.tag() == "sensor") robot_.sensors.push_back({element, link.name, part.pose});
            if (element.tag() == "collision") std::ranges::move(solids_of(part), std::back_inserter(link.collisions));
            if (element.tag() != "visual") continue;
            colour = colour_of(element);
            const auto visuals = import_.try_visual([&] { return solids_of(part); });
            has_lost_visual = has_lost_visual || !visuals;
            for (UrdfSolid visual : visuals.value_or(std::vector<UrdfSolid>())) {
                visual.geom.colour = colour;
                link.visuals.push_back(std::move(visual));
            }
        }
        if (!has_lost_visual || link.collisions.empty()) return;
        link.visuals = link.collisions;
        for (UrdfSolid& visual : link.visuals) {
            visual.geom.colour = colour;
        }
    }

    /// A robot file can name only meshes that have a file.
    std::vector<UrdfSolid> solids_of(const Part& part) {
        std::vector<UrdfSolid> solids = read_solids(part, model_.scale, import_);
        for (UrdfSolid& solid : solids) {
            if (!solid.geom.mesh || !solid.mesh_file.empty()) continue;
            const PlacedShape box = solid.envelope({});
            solid.geom = {box.pose, box.shape};
            omit(part.element, "the shape of '{}', which is treated as a box", part.element.attribute("name"));
        }
        return solids;
    }

    const Model& model_;
    ModelImport& import_;
    UrdfRobot robot_;
    std::vector<std::optional<std::size_t>> places_;  ///< of the model's links, among the robot's
    std::vector<bool> is_used_;                       ///< of its joints
};

const Model& choose_model(const Document& document, const Value* name, const Location& file) {
    if (name != nullptr) return find_kind(document.models, *name, "model");
    if (!document.is_world) return document.models.at(0);
    const auto robot = std::ranges::find_if(document.models, &Model::is_robot);
    if (robot != document.models.end()) return *robot;
    throw InputError(file,
                     "this is a world, and no model in it has a drive plugin. Use it as an object, {sdf: FILE}; or "
                     "name its robot in a robot file, with sdf: {file: FILE, model: NAME}");
}

}  // namespace
}  // namespace sdf

UrdfRobot read_sdf_robot(const std::shared_ptr<XmlFile>& xml, const Value* model, ModelImport& import) {
    // The rest of a world is no concern of its robot's.
    const bool is_world(xml->root()["world"]);
    const std::size_t omissions = import.assets.omissions.size();
    const auto document = std::make_shared<const sdf::Document>(xml, import, std::set<std::string>(), is_world);
    if (is_world) import.assets.omissions.resize(omissions);

    const sdf::Model& chosen = sdf::choose_model(*document, model, xml->location());
    if (chosen.links.empty()) chosen.element.fail("it has no link; add one");
    UrdfRobot robot = sdf::TreeBuilder(chosen, import).build();
    robot.files = document;
    robot.location = xml->location();
    return robot;
}

}  // namespace simrob::host
