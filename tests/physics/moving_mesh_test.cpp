// A mesh keeps its shape when it has a mass or a path.
#include <fmt/format.h>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string box_obj(const Vec3& low, const Vec3& high) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = Bounds(low, high).corner(static_cast<Bounds::CornerType>(corner));
        text += fmt::format("v {} {} {}\n", point.x(), point.y(), point.z());
    }
    return text + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
}

class MovingMesh : public testing::TestWithParam<const char*> {
protected:
    /// The table is 1 m long and 2 m wide. Its top is from 0.7 to 0.75 m up, and its legs are 5 cm thick.
    std::string table_ahead(const std::string& robot) const {
        std::string table = box_obj({-0.5, -1, 0.7}, {0.5, 1, 0.75});
        for (const Vec3& foot : {Vec3(-0.5, -1, 0), Vec3(-0.5, 0.95, 0), Vec3(0.45, -1, 0), Vec3(0.45, 0.95, 0)}) {
            table += box_obj(foot, foot + Vec3(0.05, 0.05, 0.7));
        }
        return fmt::format("robots: [{{{}}}]\nworld: {{objects: [{{mesh: {}, at: [3, 0], {}}}]}}", robot,
                           scratch.write("table.obj", table), GetParam());
    }

    Scratch scratch;
};

INSTANTIATE_TEST_SUITE_P(Kinds, MovingMesh,
                         testing::Values("name: fixed", "mass: 30", "path: {points: [[3, 0], [3, 1]], speed: 0.001}"),
                         [](const auto& test) { return std::string(test.param, 4); });

TEST_P(MovingMesh, ARobotAndItsBeamsPassUnderATable) {
    for (const char* engine : {"physics.engine=ode", "physics.engine=kinematic"}) {
        Track track(table_ahead("sensors: [{name: up, type: sonar, at: [0.15, 0, 0.3], pitch: -90deg}]"), 1,
                    {.values = typed({engine})});
        EXPECT_EQ(track.value("scan", 90), infinity);
        EXPECT_NEAR(track.value("scan", 90 + 22), (2.5 - 0.06) / std::cos(22 * degree), 1e-6) << "a leg";
        EXPECT_NEAR(track.turn(0.5, 0).run(6).value("up"), 0.7 - 0.3, 1e-3);
        EXPECT_GT(track.run(4).pose().position.x(), 4.9);
        EXPECT_EQ(track.robot().contacts, 0);
    }
}

TEST_P(MovingMesh, ALegStopsARobot) {
    Track track(table_ahead("model: puck, at: [2, 0.975]"));
    EXPECT_NEAR(track.turn(0.1, 0).run(6).pose().position.x(), 2.5 - 0.037, 2e-3);
    EXPECT_EQ(track.robot().contacts, 1);
}

TEST_P(MovingMesh, APersonWalksThroughAnArch) {
    const std::string arch = box_obj({-0.5, -2, 2.5}, {0.5, 2, 3}) + box_obj({-0.5, -2, 0}, {0.5, -1.5, 2.5}) +
                             box_obj({-0.5, 1.5, 0}, {0.5, 2, 2.5});
    Track track(
        fmt::format("robots: []\npeople: [{{at: [0, -0.5], goal: [6, -0.5]}}, {{at: [3, 0.8]}}]\n"
                    "world: {{objects: [{{mesh: {}, at: [3, 0], {}}}]}}",
                    scratch.write("arch.obj", arch), GetParam()));
    const std::vector<PersonState> people = track.run(8).episode.snapshot().population.people;
    EXPECT_TRUE(people[0].arrived_at);
    EXPECT_LT(people[0].distance, 6.05);
    EXPECT_LT(people[1].distance, 1e-3);
}

TEST_P(MovingMesh, ARobotStartsOnATable) {
    for (const char* engine : {"physics.engine=ode", "physics.engine=kinematic"}) {
        for (const char* height : {"0.75", "0.76", "1"}) {
            Track track(table_ahead(fmt::format("model: puck, at: [3, 0, {}]", height)), 1,
                        {.values = typed({engine})});
            EXPECT_NEAR(track.run(1).pose().position.z(), 0.75, 1e-3) << engine << " from " << height;
        }
    }
}

TEST_P(MovingMesh, ARobotCannotStartWithItsCageInIt) {
    for (const double back : {-1.0, 0.03}) {  // over all wheels, or only over the front ones
        const std::string scenario =
            fmt::format("robots: [{{model: minibaja}}]\nworld: {{objects: [{{mesh: {}, at: [0, 0, 0], {}}}]}}",
                        scratch.write("block.obj", box_obj({back, -1, 0.75}, {2, 1, 3})),
                        GetParam()[0] == 'p' ? "path: {points: [[0, 0, 0], [0, 1, 0]], speed: 1}" : GetParam());
        EXPECT_THAT([&] { Track{scenario}; }, testing::ThrowsMessage<InputError>(testing::HasSubstr("starts inside")));
    }
}

TEST(ThinFloor, DoesNotHoldAMeshThatIsThroughIt) {
    const Scratch scratch;
    Track track(fmt::format(
        "robots: [{{at: [3, 3]}}]\nworld: {{objects: [{{mesh: {}, at: [0, 0, 0.998], mass: 1}}, "
        "{{box: [1, 1, 0.001], at: [0, 0, 0.9995]}}]}}",
        scratch.write("block.obj",
                      box_obj({-0.1, -0.1, 0}, {0.1, 0.1, 0.003}) + box_obj({-0.1, -0.1, 0.003}, {0.1, 0.1, 0.1}))));
    EXPECT_NEAR(track.run(2).episode.snapshot().objects[0].position.z(), 1, 3e-4);
}

TEST(RobotMesh, AUrdfsCollisionMeshKeepsItsShape) {
    // A fork lift: two prongs reach to x = 0.5, and the body between them to x = 0.1.
    const Scratch scratch;
    scratch.write("fork.obj", box_obj({-0.2, -0.2, 0}, {0.1, 0.2, 0.2}) + box_obj({0.1, 0.15, 0}, {0.5, 0.2, 0.2}) +
                                  box_obj({0.1, -0.2, 0}, {0.5, -0.15, 0.2}));
    std::string urdf = R"(<robot name="fork"><link name="base">
        <collision><geometry><mesh filename="fork.obj"/></geometry></collision></link>)";
    for (const auto& [name, y] : {std::pair{"left", 0.25}, {"right", -0.25}}) {
        urdf +=
            fmt::format(R"(<link name="{0}"><collision><geometry><sphere radius="0.05"/></geometry></collision></link>
            <joint name="{0}_axle" type="continuous"><parent link="base"/><child link="{0}"/>
            <origin xyz="0 {1} 0"/><axis xyz="0 1 0"/></joint>)",
                        name, y);
    }
    const std::string robots = fmt::format(
        "robots: [{{model: {}}}, {{model: pioneer, at: [3, 0], yaw: 180deg, "
        "sensors: [{{name: low, type: laser, beams: 1, at: [0.2, 0.05, 0.15]}}]}}]\n",
        scratch.write("fork.urdf", urdf + "</robot>"));
    for (const char* engine : {"physics.engine=ode", "physics.engine=kinematic"}) {
        Track track(robots + "world: {objects: [{cylinder: {radius: 0.02, height: 1}, at: [1, 0, 0.6]}]}", 1,
                    {.values = typed({engine})});
        EXPECT_NEAR(track.reading("low", 1).values[0], 3 - 0.2 - 0.1, 1e-6);
        EXPECT_NEAR(track.turn(0.2, 0).run(6).pose().position.x(), 1 - 0.02 - 0.1, 5e-3)
            << "the post is between the prongs";
    }
}

TEST(Casters, StayOutOfAnOpeningInTheBody) {
    // A scoop whose back is at x = 0.1 and whose sides reach to x = 0.4, with and without a lid.
    const std::string scoop =
        "{box: [0.3, 0.4, 0.1], at: [-0.05, 0, 0.06]}, {box: [0.3, 0.03, 0.1], at: [0.25, 0.185, 0.06]}, "
        "{box: [0.3, 0.03, 0.1], at: [0.25, -0.185, 0.06]}";
    for (const char* lid : {"", ", {box: [0.3, 0.4, 0.01], at: [0.25, 0, 0.115]}"}) {
        Track track(fmt::format(
            "robots: [{{model: {{drive: {{type: differential, track: 0.45, wheel_radius: 0.05}}, "
            "body: [{}{}]}}}}]\nworld: {{objects: [{{box: [0.06, 0.06, 0.06], at: [1, 0, 0.03], mass: 0.1}}]}}",
            scoop, lid));
        const Pose robot = track.turn(0.2, 0).run(8).pose();
        EXPECT_NEAR(track.episode.snapshot().objects[0].position.x() - robot.position.x(), 0.1 + 0.03, 1e-3);
        EXPECT_NEAR(robot.pitch(), 0, 0.01);
    }
}

TEST(MeshMass, IsSpreadAsThatOfTheSameSolid) {
    const Scratch scratch;
    const std::string box = box_obj({1, 1, 1}, {2, 3, 4});
    const std::string one_face_reversed = box.substr(0, box.rfind('f')) + "f -3 -1 -5 -7\n";
    for (const std::string& text : {box, one_face_reversed}) {
        const Scenario scenario = load(
            fmt::format("robots: []\nworld: {{objects: [{{mesh: {}, mass: 12}}]}}", scratch.write("box.obj", text)));
        const MassProperties mass = WorldState(std::make_shared<Model>(scenario)).objects.front().mass;
        EXPECT_TRUE(mass.centre.isApprox(Vec3(1.5, 2, 2.5)));
        EXPECT_TRUE(mass.inertia.isApprox(Mat3(Vec3(4 + 9, 1 + 9, 1 + 4).asDiagonal())));
    }
}

}  // namespace
}  // namespace simrob::host::test
