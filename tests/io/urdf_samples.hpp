// Small URDF robots, piece by piece.
#pragma once

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "support/harness.hpp"

namespace simrob::host::test {

inline std::string urdf_joint(const std::string& child, const std::string& type, const std::string& xyz,
                              const std::string& axis, const std::string& parent = "base",
                              const std::string& more = "") {
    return fmt::format(R"(<joint name="{0}_joint" type="{1}"><parent link="{2}"/><child link="{0}"/>)"
                       R"(<origin xyz="{3}"/><axis xyz="{4}"/>{5}</joint>)"
                       "\n",
                       child, type, parent, xyz, axis, more);
}

inline std::string urdf_wheel(const std::string& name, const std::string& xyz, double radius = 0.1,
                              const std::string& parent = "base", const std::string& type = "continuous") {
    return fmt::format(R"(<link name="{}"><collision><origin rpy="1.5707963 0 0"/>)"
                       R"(<geometry><cylinder radius="{}" length="0.04"/></geometry></collision></link>)"
                       "\n",
                       name, radius) +
           urdf_joint(name, type, xyz, "0 1 0", parent);
}

inline std::string urdf_axle(const std::string& name, double x, double radius = 0.1, double z = 0) {
    return urdf_wheel(name + "_l", fmt::format("{} 0.25 {}", x, z), radius) +
           urdf_wheel(name + "_r", fmt::format("{} -0.25 {}", x, z), radius);
}

inline std::string urdf_steered_axle(double x) {
    std::string text;
    for (const auto& [side, y] : {std::pair{"l", 0.2}, {"r", -0.2}}) {
        const std::string knuckle = fmt::format("knuckle_{}", side);
        text += "<link name='" + knuckle + "'/>" +
                urdf_joint(knuckle, "revolute", fmt::format("{} {} 0", x, y), "0 0 1", "base",
                           "<limit lower='-0.5' upper='0.5' effort='1' velocity='3'/>") +
                urdf_wheel(fmt::format("steered_{}", side), "0 0 0", 0.1, knuckle);
    }
    return text;
}

inline const std::string urdf_box = R"(<box size="0.8 0.4 0.1"/>)";

/// The base is on line 2.
inline std::string urdf_robot(const std::string& parts, const std::string& geometry = urdf_box) {
    return "<robot name='test'>\n<link name='base'><collision><geometry>" + geometry + "</geometry></collision>\n" +
           "<inertial><mass value='12'/><inertia ixx='0.2' iyy='0.6' izz='0.8' ixy='0' ixz='0' "
           "iyz='0'/></inertial></link>\n" +
           parts + "</robot>\n";
}

/// `keys` are those of a robot file, in which FILE stands for the URDF.
inline RobotModel import_robot(const std::string& text, const std::string& keys = "extends: FILE") {
    const Scratch scratch;
    const std::string model = boost::replace_all_copy(keys, "FILE", scratch.write("robot.urdf", text));
    return Track("robots: [{model: {" + model + "}}]").episode.describe(0);
}

inline std::string import_error(const std::string& text, const std::string& keys = "extends: FILE") {
    return error_of([&] { import_robot(text, keys); });
}

inline std::string urdf_weight(const std::string& name, double mass, const std::string& xyz = "0 0 0") {
    return fmt::format(
        R"(<link name="{0}"><inertial><origin xyz="{2}"/><mass value="{1}"/>)"
        R"(<inertia ixx="0.001" iyy="0.001" izz="0.001" ixy="0" ixz="0" iyz="0"/></inertial>)"
        R"(<collision><origin xyz="{2}"/><geometry><sphere radius="0.03"/></geometry></collision></link>)"
        "\n",
        name, mass, xyz);
}

/// What importing it lists as not simulated.
inline std::string import_omissions(const std::string& text) {
    assets().take_warnings();
    import_robot(text);
    std::string all;
    for (const AssetCache::Omission& omission : assets().omissions) {
        all += omission.location.annotate(omission.what) + "\n";
    }
    return all;
}

}  // namespace simrob::host::test
