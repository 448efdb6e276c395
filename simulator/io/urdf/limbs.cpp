#include "io/urdf/limbs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/urdf/body.hpp"

namespace simrob::host {
namespace {

MappingWriter write_joint(const UrdfLink& link) {
    const UrdfJoint& source = link.joint;
    const bool slides = source.kind == UrdfJoint::Kind::slides;
    const bool is_limited = source.least != 0 || source.most != 0;
    MappingWriter joint(link.location);
    joint.name("name", source.name).text("type", slides ? "slider" : "hinge").point("axis", source.axis);
    if (is_limited || slides) joint.numbers("range", {source.least, source.most});
    if (source.friction > 0) joint.number("friction", source.friction);
    if (source.max_effort <= 0) return source.damping > 0 ? joint.number("damping", source.damping) : joint;

    constexpr double strongest = 1e6;  // files say "no limit" with any large number
    constexpr double fastest = 100;
    joint.text("servo", source.is_continuous ? "speed" : "position")
        .number(slides ? "max_force" : "max_torque", std::min(source.max_effort, strongest));
    return source.max_rate > 0 ? joint.number("max_speed", std::min(source.max_rate, fastest)) : joint;
}

/// For each link, the topmost that it is fixed to.
std::vector<std::size_t> find_tops(const std::vector<UrdfLink>& links) {
    std::vector<std::size_t> tops;
    for (const UrdfLink& link : links) {
        const bool floats_on_robot = link.joint.kind == UrdfJoint::Kind::floats && link.parent != 0;
        if (link.joint.kind == UrdfJoint::Kind::other || floats_on_robot) {
            throw InputError(link.location, fmt::format("the joint '{}' is planar or floating; build it from revolute "
                                                        "and prismatic joints",
                                                        link.joint.name));
        }
        tops.push_back(link.parent && !link.joint.moves() ? tops[*link.parent] : tops.size());
    }
    return tops;
}

[[noreturn]] void refuse_massless(const UrdfLink& link) {
    throw InputError(link.location,
                     fmt::format("the link '{}' moves, but has no mass; give it an <inertial> with a <mass> above 0{}",
                                 link.name, link.parent ? "" : ", or name it `world` to bolt it down"));
}

}  // namespace

bool has_only_limbs(const std::vector<UrdfLink>& links) {
    std::size_t spinning_ends = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (lower_case(links[i].name).find("wheel") != std::string::npos) return false;
        const bool spins = links[i].joint.is_continuous;
        if (spins && std::ranges::count(links, std::optional(i), &UrdfLink::parent) == 0) ++spinning_ends;
    }
    return spinning_ends < 2 && std::ranges::any_of(links, [](const UrdfLink& link) { return link.joint.moves(); });
}

bool is_fixed_to_world(const std::vector<UrdfLink>& links) {
    const auto floats = [](const UrdfLink& link) { return link.joint.kind == UrdfJoint::Kind::floats; };
    return links.front().name == "world" && std::ranges::none_of(links, floats);
}

void write_urdf_limbs(const std::vector<UrdfLink>& links, MappingWriter& robot) {
    const std::vector<std::size_t> tops = find_tops(links);
    const auto frame_of = [&](std::size_t top) { return top > 0 ? links[top].pose : Pose(); };
    const auto name_of = [&](std::size_t top) -> std::string {
        return top == 0 ? "body" : links[top].name == "body" ? "body_link" : links[top].name;
    };

    std::map<std::size_t, std::vector<UrdfLink>> pieces;
    for (std::size_t i = 0; i < links.size(); ++i) {
        UrdfLink& member = pieces[tops[i]].emplace_back(links[i]);
        member.pose = frame_of(tops[i]).relative(member.pose);
        if (member.name == name_of(tops[i])) continue;
        robot.item(
            "frames",
            MappingWriter(member.location).name("name", member.name).name("link", name_of(tops[i])).pose(member.pose));
    }

    if (is_fixed_to_world(links)) robot.text("fixed", "true");
    if (!write_urdf_piece(pieces[0], "", robot, robot) && !is_fixed_to_world(links)) refuse_massless(links.front());
    for (const auto& [top, members] : pieces) {
        if (top == 0) continue;
        const UrdfLink& link = links[top];
        const std::size_t parent = tops[link.parent.value_or(0)];
        MappingWriter limb(link.location);
        limb.name("name", name_of(top)).name("parent", name_of(parent)).pose(frame_of(parent).relative(link.pose));
        if (!write_urdf_piece(members, name_of(top), limb, robot)) refuse_massless(link);
        robot.item("links", limb.section("joint", write_joint(link)));
    }
}

}  // namespace simrob::host
