// Which joints of a URDF are its drive's, and what becomes of the others.
#include "io/urdf_samples.hpp"

namespace simrob::host::test {
namespace {

using boost::replace_all_copy;

Track track_of(const std::string& urdf, const std::string& more = "") {
    const Scratch scratch;
    return Track(more + "robots: [{model: " + scratch.write("robot.urdf", urdf) + "}]");
}

TEST(UrdfWheels, ACarWhoseJointsNameNoAxisIsACar) {
    std::string parts;
    for (const auto& [side, y] : {std::pair<std::string, double>{"l", 0.25}, {"r", -0.25}}) {
        parts += urdf_wheel("rear_wheel_" + side, fmt::format("-0.3 {} 0", y), 0.1, "base", "fixed");
        parts += fmt::format("<link name='hinge_{}'/>", side) +
                 urdf_joint("hinge_" + side, "fixed", fmt::format("0.3 {} 0", y), "1 0 0") +
                 replace_all_copy(urdf_wheel("front_wheel_" + side, "0 0 0", 0.1, "hinge_" + side),
                                  "<axis xyz=\"0 1 0\"/>", "");
    }
    const DriveSpec drive = import_robot(urdf_robot(parts)).drive;
    EXPECT_EQ(std::pair(drive.type, drive.wheelbase), std::pair(std::string("ackermann"), 0.6));
    EXPECT_THAT(import_error(urdf_robot(replace_all_copy(parts, "hinge", "mount"))),
                mentions("unclear", "front_wheel_l", "<axis>", "wheels: ["));
}

TEST(UrdfWheels, SpinningHipsAreNoWheels) {
    std::string parts;
    for (const auto& [side, y] : {std::pair<std::string, double>{"l", 0.25}, {"r", -0.25}}) {
        parts += urdf_wheel("hip_" + side, fmt::format("0 {} 0", y), 0.05) +
                 urdf_weight("shin_" + side, 1, "0 0 -0.1") +
                 urdf_joint("shin_" + side, "revolute", "0 0 -0.15", "0 1 0", "hip_" + side, "<limit upper='1'/>");
    }
    EXPECT_EQ(import_robot(urdf_robot(parts)).drive.type, "none");
}

TEST(UrdfWheels, APluginNamesWheelsThatAreNotRound) {
    const std::string square =
        replace_all_copy(urdf_axle("a", 0), R"(<cylinder radius="0.1" length="0.04"/>)", "<box size='0.2 0.2 0.04'/>");
    const std::string text = urdf_robot(square + R"(<gazebo><plugin filename="libgazebo_ros_diff_drive.so" name="d">
<left_joint>a_l_joint</left_joint><right_joint>a_r_joint</right_joint><wheel_separation>0.3</wheel_separation>
<max_linear_velocity>0.4</max_linear_velocity></plugin></gazebo>)");
    const DriveSpec drive = import_robot(text).drive;
    EXPECT_EQ(std::pair(drive.track, drive.max_speed), std::pair(0.5, 0.4));
    EXPECT_THAT(import_omissions(text), mentions("track of 0.3 m", "give 0.5 m"));
}

TEST(UrdfWheels, AnAxleInOnePieceIsAPair) {
    std::string axle = "<link name='axle'>";
    for (const double y : {0.25, -0.25}) {
        axle += fmt::format(
            "<collision><origin xyz='0 {} 0' rpy='1.5707963 0 0'/><geometry><cylinder radius='0.1' "
            "length='0.04'/></geometry></collision>",
            y);
    }
    const DriveSpec drive = import_robot(urdf_robot(urdf_steered_axle(0.3) + axle + "</link>" +
                                                    urdf_joint("axle", "continuous", "-0.3 0 0", "0 1 0")))
                                .drive;
    EXPECT_EQ(drive.type, "ackermann");
    EXPECT_NEAR(drive.track, 0.5, 1e-6);
}

TEST(UrdfWheels, NamedWheelsDoNotTurnARobotSideways) {
    std::string wheels;
    for (const auto& [name, at] :
         {std::pair{"a", "0.25 0.3 0"}, {"b", "-0.25 0.3 0"}, {"c", "0.25 -0.3 0"}, {"d", "-0.25 -0.3 0"}}) {
        wheels += replace_all_copy(replace_all_copy(urdf_wheel(name, at), "1.5707963 0 0", "0 1.5707963 0"), "\"0 1 0",
                                   "\"1 0 0");
    }
    EXPECT_NEAR(import_robot(urdf_robot(wheels), "urdf: {file: FILE, wheels: [a, b, c, d]}").drive.track, 0.5, 1e-6);
}

TEST(UrdfWheels, WheelsThatAreCalledMecanumMakeThatDrive) {
    const std::string text = urdf_robot(urdf_axle("mecanum_a", 0.3) + urdf_axle("mecanum_b", -0.3));
    const DriveSpec drive = import_robot(text).drive;
    EXPECT_EQ(drive.type, "mecanum");
    EXPECT_NEAR(drive.track, 0.5, 1e-6);
    EXPECT_NEAR(drive.wheelbase, 0.6, 1e-6);
    EXPECT_EQ(import_robot(text, "urdf: {file: FILE, drive: skid}").drive.type, "skid");
}

TEST(UrdfWheels, ThreeRoundACircleMakeAnOmniDrive) {
    std::string wheels;
    for (const int degrees : {40, 160, 280}) {
        const double bearing = degrees * degree;
        const std::string at = fmt::format("{} {} 0\" rpy=\"0 0 {}", 0.1 + 0.5 * std::cos(bearing),
                                           0.5 * std::sin(bearing), bearing + pi / 2);
        wheels += urdf_wheel(fmt::format("w{}", degrees), at);
    }
    const RobotModel robot = import_robot(urdf_robot(wheels));
    EXPECT_EQ(robot.drive.type, "omni");
    EXPECT_EQ(robot.drive.wheel_count, 3);
    EXPECT_NEAR(robot.drive.track, 1, 1e-6);
    EXPECT_NEAR(robot.drive.wheel_radius, 0.1, 1e-6);
}

TEST(UrdfWheels, RearAndFourWheelSteeringFollowTheirCircle) {
    const std::string rear =
        replace_all_copy(replace_all_copy(urdf_steered_axle(-0.3), "knuckle", "pin"), "steered", "back");
    for (const std::string& front : {urdf_steered_axle(0.3), urdf_axle("front", 0.3)}) {
        for (const char* engine : {"ode", "kinematic"}) {
            Track track = track_of(urdf_robot(front + rear), fmt::format("physics: {{engine: {}}}\n", engine));
            track.steer(0, std::atan(0.6 / 2)).run(1).steer(0.3, std::atan(0.6 / 2)).run(10);
            EXPECT_NEAR((track.pose().position - Vec3(0, 2, 0)).norm(), 2, 0.03);
            EXPECT_NEAR(track.pose().yaw(), 1.5, 0.04);
            EXPECT_NEAR(track.value("odometry", 2), 1.5, 0.04);
        }
    }
}

TEST(UrdfWheels, ARobotWithoutAnyStands) {
    Track track = track_of(urdf_robot(""));
    EXPECT_EQ(track.episode.describe(0).drive.type, "none");
    EXPECT_LT(track.run(1).pose().position.norm(), 1e-3);
}

TEST(UrdfJoints, AWheeledRobotKeepsItsArm) {
    for (const char* effort : {"5", "0"}) {
        const std::string text =
            urdf_robot(urdf_axle("a", 0) + urdf_weight("arm", 0.2, "0 0 0.2") +
                       urdf_joint("arm", "revolute", "0 0 0.1", "0 1 0", "base",
                                  fmt::format("<limit lower='-1' upper='1' effort='{}'/>", effort)));
        Track track = track_of(text);
        track.episode.actuate(0, {0, {0.5}});
        EXPECT_NEAR(track.turn(0.2, 0).run(3).value("arm_joint"), 0.5, 0.01);
        EXPECT_NEAR(track.pose().position.x(), 0.6, 0.02);
        EXPECT_TRUE(import_robot(text, "urdf: {file: FILE, joints: fixed}").actuators.empty());
    }
}

TEST(UrdfJoints, AMimicFollowsThroughAChain) {
    const auto finger = [](const std::string& name, const std::string& at, const std::string& mimic) {
        return urdf_weight(name, 0.1) +
               urdf_joint(name, "prismatic", at, "0 1 0", "base", "<limit lower='-1' upper='1' effort='20'/>" + mimic);
    };
    const std::string fingers = finger("a", "0.2 0 0.2", "") +
                                finger("b", "0 0 0.2", "<mimic joint='a_joint' multiplier='-2'/>") +
                                finger("c", "-0.2 0 0.2", "<mimic joint='b_joint' offset='0.01'/>");
    Track track = track_of(urdf_robot(fingers));
    EXPECT_EQ(track.episode.describe(0).actuators.size(), 1U);
    track.episode.actuate(0, {0, {0.03}});
    EXPECT_NEAR(track.run(1).value("b_joint"), -0.06, 1e-4);
    EXPECT_NEAR(track.value("c_joint"), -0.05, 1e-4);
    EXPECT_THAT(import_error(urdf_robot(finger("a", "0 0 1", "<mimic joint='a_joint'/>"))), mentions("mimics itself"));
}

TEST(UrdfJoints, DampingHoldsWithOrWithoutEffortAndEqualLimitsLock) {
    const auto swing = [](const std::string& keys) {
        return track_of("<robot><link name='world'/>" + urdf_weight("bob", 1, "0.3 0 0") +
                        urdf_joint("bob", "revolute", "0 0 1", "0 1 0", "world", keys) + "</robot>")
            .run(0.4)
            .value("bob_joint");
    };
    // It creeps at m g l / d, after a lag of I / d.
    const double expected = gravity * 0.3 / 5 * (0.4 - 0.091 / 5);
    EXPECT_NEAR(swing("<limit lower='-4' upper='4' effort='0.01'/><dynamics damping='5'/>"), expected, 0.005);
    EXPECT_NEAR(swing("<limit lower='-4' upper='4'/><dynamics damping='5'/>"), expected, 0.005);
    EXPECT_NEAR(swing("<limit lower='0' upper='0'/>"), 0, 1e-6);
}

TEST(UrdfJoints, ALimbCanPressOnABodyMeshOfSeveralParts) {
    const Scratch scratch;
    std::string mesh;
    for (int strip = 0; strip < 9; ++strip) {
        mesh +=
            fmt::format("o strip{0}\nv {1} -0.2 0.05\nv {2} -0.2 0.05\nv {2} 0.2 0.05\nv {1} 0.2 0.05\nf -4 -3 -2 -1\n",
                        strip, 0.1 * strip - 0.45, 0.1 * strip - 0.35);
    }
    const std::string geometry = "<mesh filename='" + scratch.write("deck.obj", mesh) + "'/>";
    const std::string slide = "<limit lower='-1' upper='1' effort='2'/>";
    Track track = track_of(urdf_robot(urdf_axle("a", 0.3) + urdf_axle("b", -0.3) + urdf_weight("mast", 0.1) +
                                          urdf_joint("mast", "prismatic", "0.4 0 0.5", "0 1 0", "base", slide) +
                                          urdf_weight("ball", 0.1) +
                                          urdf_joint("ball", "prismatic", "0 0 -0.2", "0 0 1", "mast", slide),
                                      geometry));
    track.episode.actuate(0, {1, {-0.5}});
    EXPECT_NEAR(track.run(2).value("ball_joint"), 0.05 + 0.03 - 0.3, 0.003);
}

TEST(UrdfSyntax, WhatRosLetsPassOpens) {
    const std::string clean = urdf_robot(urdf_axle("a", 0));
    const auto with = [](const std::string& link) {
        return urdf_robot(urdf_axle("a", 0) + link + urdf_joint("x", "fixed", "0, 0, 0.1", "1 0 0"));
    };
    for (const std::string& text :
         {"<!-- a note -->\n <?xml version='1.0'?>\n" + clean, replace_all_copy(clean, "\n", "\r"),
          "\xEF\xBB\xBF" + clean,
          with("<link name='x'><visual/><inertial><mass value='0'/></inertial><xacro:grey/></link>"),
          with("<material name='m'><color rgba='255 0 0'/></material><material name='m'/><link name='x'><visual>"
               "<geometry><sphere radius='0.01'/></geometry><material/></visual></link>")}) {
        EXPECT_EQ(import_robot(text).drive.track, 0.5) << text;
    }
}

TEST(UrdfSyntax, AMissingVisualIsDrawnByItsCollisions) {
    assets().take_warnings();
    const RobotModel model = import_robot(replace_all_copy(
        urdf_robot(urdf_axle("a", 0)), "<inertial>",
        "<visual><geometry><mesh filename='package://gone/shell.stl'/></geometry></visual><inertial>"));
    EXPECT_TRUE(model.links[0].looks.at(0).shape.half_size.isApprox(Vec3(0.4, 0.2, 0.05)));
    EXPECT_THAT(assets().take_warnings(), testing::Contains(mentions("robot.urdf:2", "shell.stl")));
}

}  // namespace
}  // namespace simrob::host::test
