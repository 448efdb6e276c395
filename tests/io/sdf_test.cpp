// SDF worlds and robots.
#include <fmt/format.h>

#include "io/editing/tree_editor.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

class Sdf : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(SIMROB_BUILD_DIR "/lib/simrob/simrob-sdf"))
            GTEST_SKIP() << "built without libsdformat";
        assets().take_warnings();
    }

    std::string put(const std::string& name, const std::string& inside, const char* version = "1.9") const {
        return scratch.write(name, fmt::format("<sdf version='{}'>\n{}</sdf>", version, inside));
    }

    /// Each has a new name, since files are read once.
    std::string world(const std::string& inside) {
        return put(fmt::format("worlds/{}.world", ++worlds), "<world name='w'>" + inside + "</world>");
    }

    std::vector<Object> objects(const std::string& inside, const std::string& keys = "") {
        return load("robots: []\nworld: {objects: [{sdf: " + world(inside) + keys + "}]}").world.objects;
    }

    std::string refusal(const std::string& inside) {
        return error_of([&] { objects(inside); });
    }

    Scratch scratch;
    int worlds = 0;
};

const std::string sdf_cube = "<box><size>1 1 1</size></box>";

std::string sdf_link(const std::string& geometry, const std::string& more = "", const std::string& name = "link") {
    return fmt::format("<link name='{}'>{}<collision name='c'><geometry>{}</geometry></collision></link>", name, more,
                       geometry);
}

std::string sdf_fixed(const std::string& name, const std::string& inside) {
    return "<model name='" + name + "'><static>true</static>" + inside + "</model>";
}

bool fills(const Object& object, const Vec3& least, const Vec3& most) {
    const Bounds bounds = object.geom.bounds();
    return (bounds.min() - least).norm() + (bounds.max() - most).norm() < 1e-5;
}

TEST_F(Sdf, PosesComposeThroughIncludesNestingAndFrames) {
    check_property(6, [&] {
        const std::array<Pose, 5> poses{any_pose(3), any_pose(3), any_pose(3), any_pose(3), any_pose(3)};
        const auto pose = [&](std::size_t i, const char* more = "") {
            const Vec3& at = poses.at(i).position;
            return fmt::format("<pose {}>{} {} {} {} {} {}</pose>", more, at.x(), at.y(), at.z(), poses.at(i).roll(),
                               poses.at(i).pitch(), poses.at(i).yaw());
        };
        const std::string name = fmt::format("shelf{}", worlds);
        scratch.write("models/" + name + "/model.config",
                      "<model><sdf version='1.4'>old.sdf</sdf><sdf version='1.11'>new.sdf</sdf></model>");
        put("models/" + name + "/new.sdf",
            sdf_fixed("shelf", "<pose>9 9 9 0 0 0</pose><frame name='f'>" + pose(2) + "</frame><model name='inner'>" +
                                   pose(3, "relative_to='f'") + sdf_link(sdf_cube, pose(4)) + "</model>"),
            "1.11");
        const Pose found =
            objects(sdf_fixed("room", pose(0) + "<include><uri>model://" + name + "</uri>" + pose(1) + "</include>"),
                    ", at: [1, 0, 0]")
                .at(0)
                .geom.pose;
        const Pose expected = Pose{Vec3::UnitX()} * poses[0] * poses[1] * poses[2] * poses[3] * poses[4];
        RC_ASSERT((found.position - expected.position).norm() + (found.rotation - expected.rotation).norm() < 1e-6);
    });
}

/// A frame in the world sends every model through libsdformat.
TEST_F(Sdf, PlainModelsComeOutAsLibsdformatHasThem) {
    put("models/box/model.sdf",
        "<model name='box'><pose>0 0 7 0 0 0</pose>" + sdf_link(sdf_cube, "<pose>1 0 0 0.3 0 0</pose>") + "</model>");
    const std::string models =
        "<include><uri>model://box</uri></include><include><uri>model://box</uri><name>b</name><static>1</static>"
        "<pose>1 2 3 0 0.2 1</pose></include>" +
        sdf_fixed("c", "<pose>4 0 0 0 0 2</pose>" + sdf_link(sdf_cube, "<pose>0 1 0 0 0 0</pose>"));
    const std::vector<Object> plain = objects(models);
    const std::vector<Object> resolved = objects("<frame name='f'/>" + models);
    ASSERT_EQ(plain.size(), 3U);
    for (const Object& object : plain) {
        const Object& other = resolved.at(std::ranges::find(resolved, object.name, &Object::name) - resolved.begin());
        EXPECT_EQ(object.mass, other.mass);
        EXPECT_TRUE(fills(object, other.geom.bounds().min(), other.geom.bounds().max())) << object.name;
    }
}

TEST_F(Sdf, ShapesHaveTheirSizes) {
    scratch.write("worlds/two.obj",
                  "o a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\no b\nv 5 0 0\nv 7 0 0\nv 5 1 3\nf 4 5 6\n");
    const auto one = [&](const std::string& geometry) { return objects(sdf_fixed("m", sdf_link(geometry))).at(0); };
    EXPECT_TRUE(fills(one("<cylinder><radius>2</radius><length>1</length></cylinder>"), {-2, -2, -0.5}, {2, 2, 0.5}));
    EXPECT_TRUE(fills(one("<ellipsoid><radii>1 2 3</radii></ellipsoid>"), {-1, -2, -3}, {1, 2, 3}));
    EXPECT_TRUE(
        fills(one("<polyline><height>2</height><point>0 0</point><point>0 3</point><point>1 0</point></polyline>"),
              {0, 0, 0}, {1, 3, 2}));
    EXPECT_TRUE(fills(one("<mesh><uri>two.obj</uri><scale>1 2 1</scale></mesh>"), {0, 0, 0}, {7, 2, 3}));
    EXPECT_TRUE(fills(one("<mesh><uri>two.obj</uri><submesh><name>b</name><center>true</center></submesh></mesh>"),
                      {-1, -0.5, -1.5}, {1, 0.5, 1.5}));
}

TEST_F(Sdf, AHeightMapsTopRowIsNorthAndItsBrightestPixelHighest) {
    scratch.write("worlds/hill.pgm", "P2 3 3 255  200 200 200  100 100 100  0 0 0");
    const StaticGeometry geometry(
        World{{},
              objects(sdf_fixed(
                  "m", sdf_link("<heightmap><uri>hill.pgm</uri><size>10 20 4</size><pos>0 0 1</pos></heightmap>")))});
    EXPECT_NEAR(geometry.cast({1, 5, 10}, -Vec3::UnitZ(), 20), 10 - (1 + 3), 1e-5);
}

TEST_F(Sdf, ALooseModelFallsInOnePieceWithItsMassAndFriction) {
    const std::string legs = R"(<link name='l'><inertial><mass>3</mass></inertial>
<collision name='a'><pose>1 0 0 0 0 0</pose><geometry><box><size>1 1 1</size></box></geometry>
<surface><friction><ode><mu>0.25</mu></ode></friction></surface></collision>
<collision name='b'><pose>-1 0 0 0 0 0</pose><geometry><box><size>1 1 1</size></box></geometry></collision></link>)";
    Track track("robots: [{at: [9, 9]}]\nworld: {objects: [{sdf: " +
                world("<model name='bench'><pose>0 0 1 0 0 0</pose>" + legs + "</model>") + "}]}");
    const Object& bench = track.episode.scenario().world.objects.at(0);
    EXPECT_EQ(std::tuple(bench.name, bench.mass, bench.surface.friction), std::tuple("bench", 3, 0.25));
    EXPECT_NEAR(track.run(2).episode.snapshot().objects.at(0).position.z(), 0.5, 0.002);
}

TEST_F(Sdf, VisualsAreDrawnAndCollisionsTouched) {
    const Object object =
        objects(sdf_fixed("m", sdf_link(sdf_cube, R"(<visual name='v'><pose>0 0 2 0 0 0</pose><geometry>
<sphere><radius>3</radius></sphere></geometry><material><diffuse>1 0 0 1</diffuse></material></visual>)")))
            .at(0);
    const Geom look = object.looks.value_or(std::vector<Geom>()).at(0);
    EXPECT_TRUE(fills(object, Vec3::Constant(-0.5), Vec3::Constant(0.5)));
    EXPECT_EQ(std::tuple(look.shape.radius(), look.pose.position.z(), look.colour), std::tuple(3, 2, Colour{1, 0, 0}));
}

TEST_F(Sdf, AnEditLeavesItsObjectsAloneAndMovesTheOthers) {
    const std::string file = world(sdf_fixed("a", sdf_link(sdf_cube)) + sdf_fixed("b", sdf_link(sdf_cube)));
    const Value tree = parse("robots: []\nworld: {objects: [{sdf: " + file + "}, {name: ball, sphere: 1}]}");
    const auto moved = [&](const char* name) {
        const std::vector<Edit> edits{edit::PlaceObject{name, {{5, 0, 0}}}};
        return read_drawn_scenario(with_edits(tree, edits, assets()), 1, assets()).world.objects;
    };
    const Object ball = moved("ball").at(2);
    EXPECT_EQ(std::pair(ball.name, ball.geom.pose.position.x()), std::pair(std::string("ball"), 5.0));
    EXPECT_THAT(error_of([&] { moved("b"); }), mentions("'b' comes from", ".world"));
}

TEST_F(Sdf, ASavedStateMovesAndResizesAModel) {
    const std::string state = "<state><model name='m'><pose>5 0 1 0 0 0</pose><scale>4 1 2</scale></model></state>";
    EXPECT_TRUE(fills(objects(sdf_fixed("m", sdf_link(sdf_cube)) + state).at(0), {3, -0.5, 0}, {7, 0.5, 2}));
}

TEST_F(Sdf, GroundAndSunNeedNoFilesAndOtherModelsAreNamedAsMissing) {
    const auto include = [](const std::string& uri) { return "<include><uri>" + uri + "</uri></include>\n"; };
    const std::string fuel = "https://fuel.example.org/1.0/Owner/models/";
    EXPECT_TRUE(
        objects(include("model://sun") + include("model://ground_plane") + include(fuel + "Ground Plane")).empty());
    const std::string absent = include(fuel + "No Such Chair") + include("model://no_such_table");
    EXPECT_THAT(refusal(absent), mentions(".world:2", "No Such Chair", "no_such_table", "missing: skip"));
    EXPECT_THAT(refusal(absent + sdf_fixed("m", sdf_link("<mesh><uri>model://gone/a.dae</uri></mesh>"))),
                mentions("no_such_table", "gone/a.dae"));
    EXPECT_EQ(objects(absent + sdf_fixed("m", sdf_link(sdf_cube)) + "<actor name='walker'/>", ", missing: skip").size(),
              1U);
    EXPECT_THAT(assets().take_warnings(), testing::Contains(mentions("not simulated", "'walker'", "2 more")));
}

TEST_F(Sdf, MistakesAndExcessesAreRefused) {
    EXPECT_THAT(refusal("\n" + sdf_fixed("m", sdf_link(sdf_cube, "<pose relative_to='ghost'/>"))),
                mentions(".world", "ghost"));
    EXPECT_THAT(refusal("\n" + sdf_fixed("m", "<pose>1,5 0 0 0 0 0</pose>")), mentions(".world:3", "comma"));
    EXPECT_THAT(refusal(sdf_fixed("m", sdf_link("<box><size>1e30 1 1</size></box>"))), mentions("1000 km"));

    const auto includes = [](int file, int count) {
        std::string text;
        for (int i = 0; i < count; ++i) {
            text += fmt::format("<include><name>m{}</name><uri>m{}.sdf</uri></include>", i, file);
        }
        return text;
    };
    put("worlds/m99.sdf", sdf_fixed("m", includes(99, 1)));
    EXPECT_THAT(refusal(includes(99, 1)), mentions("includes itself"));
    for (int file = 0; file < 12; ++file) {
        put(fmt::format("worlds/m{}.sdf", file), sdf_fixed("m", includes(file + 1, file < 11 ? 10 : 0)));
    }
    EXPECT_THAT(refusal(includes(0, 1)), mentions("more than the limit"));
    std::string deep;
    for (int level = 0; level < 600; ++level) {
        deep = sdf_fixed("m", deep);
    }
    EXPECT_THAT(refusal(deep), mentions("nested too deeply"));
}

/// Its wheels' links are at the model's origin, and their joints are turned.
TEST_F(Sdf, ARobotsDriveFollowsFromItsJointsWhereverItsLinksAre) {
    std::string model =
        "<model name='cart'><pose>2 1 0 0 0 0</pose>" +
        sdf_link("<box><size>0.6 0.3 0.1</size></box>", R"(<pose>0 0 0.1 0 0 0</pose><inertial><mass>8</mass></inertial>
<sensor name='s' type='gpu_lidar'><pose>0.1 0 0.2 0 0 0</pose><lidar><range><min>0.1</min><max>9</max></range></lidar></sensor>)",
                 "base");
    for (const auto& [side, y] : {std::pair{"left", 0.2}, {"right", -0.2}}) {
        model +=
            fmt::format(R"(<link name='{0}'><collision name='c'><pose>0 {1} 0.1 1.5707963 0 0</pose><geometry><cylinder>
<radius>0.1</radius><length>0.04</length></cylinder></geometry></collision></link><joint name='{0}_axle' type='revolute'>
<parent>base</parent><child>{0}</child><pose>0 {1} 0.1 -1.5707963 0 0</pose><axis><xyz>0 0 1</xyz></axis></joint>)",
                        side, y);
    }
    model += "<plugin filename='gz-sim-diff-drive-system' name='d'><left_joint>left_axle</left_joint></plugin></model>";
    for (const std::string& file : {put("cart.SDF", model), world(model + sdf_fixed("wall", sdf_link(sdf_cube)))}) {
        Track track("robots: [{model: " + file + "}]");
        const RobotModel& robot = track.episode.describe(0);
        EXPECT_NEAR(robot.drive.track, 0.4, 1e-6);
        EXPECT_EQ(robot.mass, 10);
        EXPECT_TRUE(robot.mounting(robot.sensors[0]).position.isApprox(Vec3(0.1, 0, 0.3), 1e-6));
        EXPECT_NEAR(track.turn(0.2, 0).run(5).pose().position.x(), 1, 0.02);
    }
    EXPECT_TRUE(objects(model).empty()) << "a robot is no object";
}

TEST_F(Sdf, TheBurgerCrossesTheTurtleBotArenaAndHouse) {
    if (outside_data().empty()) GTEST_SKIP() << "SIMROB_OUTSIDE_DATA is not set";
    for (const auto& [name, from, to] :
         {std::tuple{"world", "[-2, -0.5]", "[2, 0.5]"}, {"house", "[-6.5, 3.5]", "[6.3, -1]"}}) {
        const auto simulation =
            simulate(fmt::format(R"(world: {{objects: [{{sdf: {0}/worlds/turtlebot3_{1}.world}}]}}
robots: [{{model: {0}/models/turtlebot3_burger/model.sdf, at: {2}, controller: navigate}}]
task: {{reach: {{goal: {3}, within: 0.3, hand_goal: odometry}}}})",
                                 (outside_data() / "gazebo/turtlebot3_gazebo").string(), name, from, to));
        EXPECT_EQ(simulation->result().outcome, Outcome::success) << name;
    }
}

}  // namespace
}  // namespace simrob::host::test
