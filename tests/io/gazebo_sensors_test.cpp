// The sensors that a file describes for Gazebo.
#include "io/urdf_samples.hpp"

namespace simrob::host::test {
namespace {

/// The sensor is 0.6 m up.
std::string robot_with(const std::string& type, const std::string& inside) {
    return urdf_robot(urdf_axle("a", 0) + "<link name='top'/>" + urdf_joint("top", "fixed", "0 0 0.5", "1 0 0") +
                      "<gazebo reference='top'><sensor name='s' type='" + type + "'>" + inside + "</sensor></gazebo>");
}

std::string sweep(const char* tag, int samples, double from, double to) {
    return fmt::format("<{0}><samples>{1}</samples><min_angle>{2}</min_angle><max_angle>{3}</max_angle></{0}>", tag,
                       samples, from, to);
}

std::string rays(const std::string& sweeps, const std::string& more = "") {
    return "<ray><scan>" + sweeps + "</scan><range><min>0.05</min><max>20</max></range>" + more + "</ray>";
}

/// Walls stand 2 m ahead, 3 m to the left, 4 m behind and 5 m to the right.
Track in_room(const std::string& urdf, const std::string& more = "") {
    const Scratch scratch;
    return Track(more + R"(world: {objects: [{box: [0.2, 20, 4], at: [2.1, 0, 2]}, {box: [20, 0.2, 4], at: [0, 3.1, 2]},
                  {box: [0.2, 20, 4], at: [-4.1, 0, 2]}, {box: [20, 0.2, 4], at: [0, -5.1, 2]}]}
robots: [{model: )" +
                 scratch.write("robot.urdf", urdf) + "}]");
}

auto are_near(const std::vector<double>& expected) {
    return testing::Pointwise(testing::DoubleNear(1e-4), expected);
}

TEST(GazeboSensors, AFullTurnHasBothEndsAndMayRunClockwise) {
    EXPECT_THAT(in_room(robot_with("ray", rays(sweep("horizontal", 5, 0, 2 * pi)))).reading("top").values,
                are_near({2, 3, 4, 5, 2}));
    EXPECT_THAT(in_room(robot_with("ray", rays(sweep("horizontal", 2, pi / 2, 0)))).reading("top").values,
                are_near({3, 2}));
}

TEST(GazeboSensors, RowsRunFromTheLowestUp) {
    const std::string lidar = rays(sweep("horizontal", 2, 0, pi / 2) + sweep("vertical", 3, -0.5, 0.5));
    const double floor = 0.6 / std::sin(0.5);
    EXPECT_THAT(in_room(robot_with("gpu_lidar", lidar)).reading("top").values,
                are_near({floor, floor, 2, 3, 2 / std::cos(0.5), 3 / std::cos(0.5)}));
}

TEST(GazeboSensors, ABundledControllerDrivesByTheLevelRow) {
    const auto pose_after = [](const std::string& rows) {
        const Scratch scratch;
        const std::string urdf = robot_with("gpu_lidar", rays(sweep("horizontal", 91, -pi / 2, pi / 2) + rows));
        return simulate(
                   "noise: false\nduration: 15\nworld: {objects: [{box: [0.2, 20, 4], at: [2.1, 0, 2]}]}\n"
                   "robots: [{controller: avoid, model: " +
                   scratch.write("robot.urdf", urdf) + "}]")
            ->episode()
            .vehicle(0)
            .pose.position;
    };
    EXPECT_LT((pose_after(sweep("vertical", 5, -0.75, 0.25)) - pose_after("")).norm(), 1e-6);
}

TEST(GazeboSensors, APoseMayBeInDegreesOrAQuaternion) {
    const std::string beam = rays(sweep("horizontal", 1, 0, 0));
    EXPECT_NEAR(in_room(robot_with("ray", "<pose degrees='true'>0 0 0 0 0 90</pose>" + beam)).value("top"), 3, 1e-6);
    EXPECT_NEAR(
        in_room(robot_with("ray", "<pose rotation_format='quat_xyzw'>0 0 0 0 0 1 0</pose>" + beam)).value("top"), 4,
        1e-6);
}

TEST(GazeboSensors, ARangePluginMakesOneRange) {
    for (const auto& [file, inside, kind] :
         {std::tuple{"libgazebo_ros_range.so", "", "sonar"},
          {"libhector_gazebo_ros_sonar.so", "", "sonar"},
          {"libgazebo_ros_range.so", "<radiation>infrared</radiation>", "infrared"},
          {"libgazebo_ros_ray_sensor.so", "<output_type>sensor_msgs/Range</output_type>", "infrared"}}) {
        const Track track = in_room(robot_with(
            "ray",
            "<pose>0 0 0 0 0 0.3</pose>" + rays(sweep("horizontal", 5, -0.1, 0.1)) +
                fmt::format("<plugin filename='{}'>{}<gaussianNoise>0.05</gaussianNoise></plugin>", file, inside)));
        const SensorSpec& spec = track.episode.describe(0).sensors[0];
        EXPECT_EQ(std::tuple(spec.kind, spec.value_count, spec.sigma), std::tuple(std::string(kind), 1U, 0.05));
        EXPECT_NEAR(track.value("top"), 2 / std::cos(0.2), 1e-4) << "from the edge of its cone";
    }
}

TEST(GazeboSensors, NoiseHasItsMeanAndItsOwnSpreadOnEachAxis) {
    EXPECT_NEAR(
        in_room(robot_with("ray", rays(sweep("horizontal", 1, 0, 0), "<noise><mean>0.1</mean></noise>"))).value("top"),
        2.1, 1e-6);

    const auto noise = [](const char* axis, double sigma) {
        return fmt::format("<{0}><noise><stddev>{1}</stddev></noise></{0}>", axis, sigma);
    };
    Track track = in_room(robot_with("imu", "<imu><angular_velocity>" + noise("x", 0.001) + noise("z", 0.02) +
                                                "</angular_velocity><linear_acceleration>" + noise("y", 0.4) +
                                                "</linear_acceleration></imu>"),
                          "\nnoise: 1\n");
    Vec3 squares = Vec3::Zero();
    track.run(
        60, [&] { squares += Vec3(track.value("top", 0), track.value("top", 2), track.value("top", 4)).cwiseAbs2(); });
    EXPECT_LT(((squares / 600).cwiseSqrt().cwiseQuotient(Vec3(0.001, 0.02, 0.4)).array() - 1).abs().maxCoeff(), 0.1);
}

TEST(GazeboSensors, APluginAloneIsASensorAndTheRestIsNamed) {
    const std::string text =
        urdf_robot(urdf_axle("a", 0) + R"(<gazebo reference="base"><sensor name="eye" type="camera"/>
<sensor type="gps"><gps><position_sensing><horizontal><noise><stddev>2</stddev></noise></horizontal></position_sensing></gps></sensor>
</gazebo><gazebo><plugin filename="libgazebo_ros_imu.so"><bodyName>base</bodyName></plugin><plugin filename="libfan.so"/></gazebo>)");
    const RobotModel model = import_robot(text);
    EXPECT_EQ(std::pair(model.sensors.at(0).sigma, model.sensors.at(1).kind), std::pair(2.0, std::string("imu")));
    EXPECT_THAT(import_omissions(text), mentions("robot.urdf:8: the camera sensor 'eye'", "libfan.so"));
}

}  // namespace
}  // namespace simrob::host::test
