#include "io/urdf/limbs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/urdf/body.hpp"

namespace simrob::host {
namespace {

/// Links that are fixed to each other make a piece, which is known by the topmost.
class LimbWriter {
public:
    LimbWriter(std::vector<UrdfLink>& links, bool has_wheels, AssetCache& assets)
        : links_(links), has_wheels_(has_wheels), assets_(assets), size_(bounds_of(links).diagonal().norm()) {
        if (!(size_ > 0 && size_ < infinity)) size_ = 1;
        for (const UrdfLink& link : links) {
            if (link.joint.kind == UrdfJoint::Kind::other ||
                (link.joint.kind == UrdfJoint::Kind::floats && link.parent != 0))
                assets.omit(link.location,
                            fmt::format("the motion of the joint '{}', which is of a kind that SimRob does not support",
                                        link.joint.name));
            tops_.push_back(link.parent && !link.joint.moves() ? tops_[*link.parent] : tops_.size());
        }
    }

    /// So that the solver can work with them.
    void supply_masses() {
        std::map<std::size_t, double> masses;
        for (std::size_t i = 0; i < links_.size(); ++i) {
            masses[tops_[i]] += links_[i].mass;
        }
        if (masses.size() == 1 || has_wheels_ || is_fixed_to_world(links_)) masses.erase(0);
        for (const auto& [top, stated] : masses) {
            if (stated >= rule::mass.least) continue;
            double mass = 0;
            for (std::size_t i = top; i < links_.size(); ++i) {
                if (tops_[i] == top) mass += weigh_by_volume(links_[i]);
            }
            if (mass == 0) {
                mass = links_[top].mass = std::max(0.01 * mass_below(top), 0.01);
                links_[top].inertia = mass * std::pow(0.02 * size_, 2) * Mat3::Identity();
            }
            assets_.omit(links_[top].location,
                         fmt::format("a link without mass: '{}' gets {:.2g} kg", links_[top].name, mass));
        }
    }

    void write(MappingWriter& robot) const {
        std::map<std::size_t, std::vector<UrdfLink>> pieces;
        for (std::size_t i = 0; i < links_.size(); ++i) {
            UrdfLink& member = pieces[tops_[i]].emplace_back(links_[i]);
            member.pose = frame_of(tops_[i]).relative(member.pose);
            if (i > 0 && i == tops_[i] && member.name == name_of(i)) continue;
            robot.item("frames", MappingWriter(member.location)
                                     .name("name", member.name)
                                     .name("link", name_of(tops_[i]))
                                     .pose(member.pose));
        }
        for (const auto& [top, members] : pieces) {
            if (top == 0) continue;
            const UrdfLink& link = links_[top];
            const std::size_t parent = tops_[link.parent.value_or(0)];
            MappingWriter limb(link.location);
            limb.name("name", name_of(top)).name("parent", name_of(parent)).pose(frame_of(parent).relative(link.pose));
            write_urdf_piece(members, name_of(top), limb, robot);
            robot.item("links", limb.section("joint", write_joint(top)));
        }
    }

    bool is_of_body(std::size_t link) const { return tops_[link] == 0; }

private:
    static double weigh_by_volume(UrdfLink& link) {
        constexpr double density = 400;  // kg/m^3, as in a robot file
        const Bounds bounds = bounds_of(UrdfLink{.collisions = link.collisions, .visuals = link.visuals});
        if (bounds.isEmpty()) return 0;
        const Vec3 squares = bounds.sizes().cwiseAbs2();
        link.mass = std::max(density * bounds.volume(), 1e-3);
        link.inertial_frame = {bounds.center()};
        link.inertia = (link.mass / 12 * (Vec3::Constant(squares.sum()) - squares)).asDiagonal();
        return link.mass;
    }

    double mass_below(std::size_t top) const {
        const std::vector<bool> hangs = hanging_from(links_, top);
        double mass = 0;
        for (std::size_t i = top; i < links_.size(); ++i) {
            mass += hangs[i] ? links_[i].mass : 0;
        }
        return mass;
    }

    Pose frame_of(std::size_t top) const { return top > 0 ? links_[top].pose : Pose(); }

    std::string name_of(std::size_t top) const {
        const std::string& name = links_[top].name;
        const bool is_a_wheels = name == "left" || name == "right" || name == "front_left" || name == "front_right" ||
                                 name == "rear_left" || name == "rear_right";
        return top == 0 ? "body" : name == "body" || (has_wheels_ && is_a_wheels) ? name + "_link" : name;
    }

    const UrdfJoint* moving_joint(const std::string& name) const {
        const auto found = std::ranges::find(links_, name, [](const UrdfLink& link) { return link.joint.name; });
        return found != links_.end() && found->joint.moves() ? &found->joint : nullptr;
    }

    /// Through any chain of joints that mimic. Nothing if that ends at none that moves.
    std::optional<MappingWriter> write_mimic(const UrdfLink& link) const {
        double multiplier = 1;
        double offset = 0;
        const UrdfJoint* joint = &link.joint;
        for (std::size_t steps = 0; joint != nullptr && !joint->mimicked.empty(); ++steps) {
            if (steps > links_.size())
                throw InputError(link.location,
                                 fmt::format("the joint '{}' mimics itself; remove a <mimic>", joint->name));
            offset += multiplier * joint->offset;
            multiplier *= joint->multiplier;
            joint = moving_joint(joint->mimicked);
        }
        if (joint == nullptr)
            assets_.omit(link.location, fmt::format("the <mimic> of the joint '{}'", link.joint.name));
        if (joint == nullptr || joint == &link.joint) return std::nullopt;
        return MappingWriter(link.location)
            .name("joint", joint->name)
            .number("multiplier", multiplier)
            .number("offset", offset);
    }

    MappingWriter write_joint(std::size_t top) const {
        const UrdfLink& link = links_[top];
        const UrdfJoint& source = link.joint;
        const bool slides = source.kind == UrdfJoint::Kind::slides;
        MappingWriter joint(link.location);
        joint.name("name", source.name);
        if (source.kind == UrdfJoint::Kind::ball) return joint.text("type", "ball");

        joint.text("type", slides ? "slider" : "hinge")
            .point("axis", source.axis.norm() > 0.5 ? source.axis : Vec3::UnitX());
        const double widest = slides ? 100 : 4 * pi;  // files say "no limit" with any large number
        const auto [least, most] = std::minmax(source.least, source.most);
        if (slides || (!source.is_continuous && std::max(-least, most) <= widest))
            joint.numbers("range", {std::max(least, -widest), std::min(most, widest)});
        if (source.friction > 0) joint.number("friction", source.friction);
        if (source.damping > 0) joint.number("damping", std::min(source.damping, 1e9));

        const std::optional<MappingWriter> mimic = write_mimic(link);
        const bool needs_servo =
            !source.mimicked.empty() || source.is_commanded || (has_wheels_ && !source.is_continuous);
        if (source.max_effort <= 0 && !needs_servo) return joint;
        constexpr double strongest = 1e6;
        constexpr double fastest = 100;
        const double ample = 3 * gravity * mass_below(has_wheels_ ? top : 0) * (slides ? 1 : size_);
        joint.text("servo", source.is_continuous && source.mimicked.empty() ? "speed" : "position")
            .number(slides ? "max_force" : "max_torque",
                    std::min(source.max_effort > 0 ? source.max_effort : ample, strongest));
        if (mimic) joint.section("mimic", *mimic);
        return source.max_rate > 0 ? joint.number("max_speed", std::min(source.max_rate, fastest)) : joint;
    }

    std::vector<UrdfLink>& links_;
    bool has_wheels_;
    AssetCache& assets_;
    double size_;  ///< m, across the whole robot
    std::vector<std::size_t> tops_;
};

bool rolls_freely(const UrdfJoint& joint) {
    return joint.kind == UrdfJoint::Kind::ball ||
           (joint.kind == UrdfJoint::Kind::turns && (joint.swing() == 0 || joint.swing() > 3));
}

}  // namespace

bool is_fixed_to_world(const std::vector<UrdfLink>& links) {
    const auto floats = [](const UrdfLink& link) { return link.joint.kind == UrdfJoint::Kind::floats; };
    return links.front().name == "world" && std::ranges::none_of(links, floats);
}

void fix_running_gear(std::vector<UrdfLink>& links, const std::vector<UrdfAxle>& axles, AssetCache& assets) {
    std::vector<std::size_t> rolling;
    std::vector<bool> is_simulated(links.size());  // by the drive
    for (const auto& [left, right] : axles) {
        for (const UrdfWheel& wheel : {left, right}) {
            rolling.push_back(wheel.link);
            is_simulated[wheel.link] = is_simulated[wheel.steered_by.value_or(0)] = true;
        }
    }
    const std::size_t wheels = rolling.size();
    for (std::size_t link = 0; link < links.size(); ++link) {
        const bool is_down = bounds_of(links[link]).min().z() < axles.back().left.radius / 2;
        std::size_t top = link;
        while (top > 0 && !links[top].joint.moves()) {
            top = links[top].parent.value_or(0);
        }
        if ((is_down && rolls_freely(links[top].joint)) || is_named(links[top], "caster") ||
            is_named(links[top], "castor"))
            rolling.push_back(top);
    }
    for (std::size_t i = 0; i < rolling.size(); ++i) {
        if (rolling[i] == 0) continue;
        const std::vector<bool> hangs = hanging_from(links, rolling[i]);
        for (std::size_t link = 0; link < links.size(); ++link) {
            if (hangs[link]) links[link].joint.kind = UrdfJoint::Kind::fixed;
        }
        for (auto above = links[rolling[i]].parent; above; above = links[*above].parent) {
            UrdfLink& link = links[*above];
            if (link.joint.moves() && i < wheels && !is_simulated[*above]) {
                assets.omit(link.location,
                            fmt::format("the motion of the joint '{}', which carries a wheel", link.joint.name));
            }
            link.joint.kind = UrdfJoint::Kind::fixed;
        }
    }
}

std::vector<UrdfLink> write_urdf_limbs(std::vector<UrdfLink> links, bool has_wheels, MappingWriter& robot,
                                       AssetCache& assets) {
    LimbWriter writer(links, has_wheels, assets);
    writer.supply_masses();
    writer.write(robot);
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (!writer.is_of_body(i)) links[i] = {.parent = links[i].parent};
    }
    return links;
}

}  // namespace simrob::host
