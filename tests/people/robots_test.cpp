// People and robots together.
#include "people/fixture.hpp"

namespace simrob::host::test {
namespace {

class AmongPeople : public testing::TestWithParam<const char*> {
protected:
    /// The robot is 0.4 m long and wide, with its origin in its middle.
    static std::string scene(const std::string& people) {
        return fmt::format(R"(
robots:
  - name: cart
    drive: {{type: differential, track: 0.3, wheel_radius: 0.05, max_speed: 2, max_accel: 10}}
    body: [{{box: [0.4, 0.4, 0.2], at: [0, 0, 0.12], mass: 5}}]
    sensors:
      - {{name: laser, type: laser, at: [0, 0, 0.3], beams: 3, fov: 2deg, range: [0.01, 9]}}
      - {{name: sonar, type: sonar, at: [0, 0, 0.3], cone: 10deg, range: [0.01, 9]}}
      - {{name: bumper, type: bumper, at: [0.2, 0, 0.1]}}
physics: {{engine: {}}}
people: [{}]
)",
                           GetParam(), people);
    }
};

TEST_P(AmongPeople, SensorsSeeAPersonAsACylinder) {
    Track track(scene("{at: [2, 0], radius: 0.25}"));
    EXPECT_NEAR(track.value("laser", 1), 1.75, 1e-6);
    EXPECT_NEAR(track.run(0.5).value("sonar"), 1.75, 1e-3);
}

TEST_P(AmongPeople, SensorsFollowOneWhoWalksBetweenDecisions) {
    Track track(scene("{at: [2, 0], goal: [8, 0]}") + "control_rate: 100");
    track.run(2);
    const double x = track.episode.snapshot().population.people[0].position.x();
    EXPECT_NEAR(track.value("laser", 1), x - 0.18, 1.34 * 0.1);
    EXPECT_NEAR(track.run(0.03).episode.snapshot().population.people[0].position.x() - x, 1.34 * 0.03, 1e-6);
}

TEST_P(AmongPeople, TouchingOneIsAContactThatTheBumperFeels) {
    Track track(scene("{name: ann, at: [1, 0]}") + "task: survive");
    double pressed = 0;
    EXPECT_EQ(track.turn(0.3, 0).run(1.9).robot().contacts, 0);
    for (int i = 0; i < 10 && !track.episode.ended(); ++i) {
        pressed += track.run(0.1).value("bumper");
    }
    EXPECT_NEAR(track.pose().position.x(), 1 - 0.18 - 0.2, 0.02);
    EXPECT_EQ(track.robot().contacts, 1);
    EXPECT_EQ(track.episode.judgement(0).value_or(Judgement()).verdict.reason, "it touched person 'ann'");

    Track pusher(scene("{at: [1, 0]}"));
    pusher.turn(0.3, 0).run(5, [&] { pressed += pusher.value("bumper"); });
    EXPECT_GT(pressed, 0);
}

TEST_P(AmongPeople, ASmallRobotStallsAgainstAnAdult) {
    // The model, and how far ahead of its origin it ends.
    for (const auto& [model, nose] : {std::pair{"puck", 0.037}, {"pioneer", 0.18}, {"jackal", 0.21}}) {
        Track track(
            fmt::format("robots: [{{model: {}, sensors: []}}]\npeople: [{{at: [0.8, 0]}}]\nphysics: {{engine: {}}}",
                        model, GetParam()));
        EXPECT_NEAR(track.turn(0.12, 0).run(15).pose().position.x(), 0.8 - 0.18 - nose, 0.01) << model;
        EXPECT_NEAR(track.episode.snapshot().population.people[0].position.x(), 0.8, 1e-3) << model;
        EXPECT_EQ(track.robot().contacts, 1) << model;
    }
}

double first_person_x(const Track& track) {
    return track.episode.snapshot().population.people[0].position.x();
}

TEST(PersonMass, ARobotCannotPushThemWithACrateEither) {
    Track track(
        "robots: [{}]\npeople: [{at: [1.5, 0]}]\n"
        "world: {objects: [{box: [0.3, 0.4, 0.3], at: [0.5, 0, 0.15], mass: 1}]}");
    EXPECT_NEAR(track.turn(0.3, 0).run(15).pose().position.x(), 1.5 - 0.18 - 0.3 - 0.18, 0.02);
    EXPECT_NEAR(first_person_x(track), 1.5, 5e-3);
}

TEST(PersonMass, TheBuggySharesItsMomentumWithThem) {
    Track track("robots: [{model: minibaja}]\npeople: [{at: [12, 0]}]\ncontrol_rate: 100");
    for (track.steer(4, 0); track.robot().contacts == 0;) {
        track.run(0.01);
    }
    EXPECT_NEAR(track.run(0.01).robot().speed, 4 * 200.0 / (200 + 70), 0.15);
    track.run(1);
    EXPECT_NEAR(track.pose().position.x() + 1.95 + 0.18, first_person_x(track), 0.05);
}

TEST(PersonMass, NothingPushesThemThroughAWall) {
    const std::string scene = "people: [{at: [3, 0]}]\nworld: {objects: [{box: [0.1, 9, 2], at: [4.05, 0, 1]}";
    Track buggy(scene + "]}\nrobots: [{model: minibaja}]");
    buggy.steer(1, 0).run(8);
    EXPECT_NEAR(buggy.pose().position.x() + 1.95 + 0.18, first_person_x(buggy), 0.02);
    EXPECT_NEAR(first_person_x(buggy), 4 - 0.18, 0.1);

    for (const char* engine : {"physics.engine=ode", "physics.engine=kinematic"}) {
        Track door(scene + ", {box: [0.1, 8, 2], path: {points: [[2, 0, 1], [6, 0, 1]], speed: 0.5}}]}\nrobots: []", 1,
                   {.values = typed({engine})});
        door.run(6);
        EXPECT_NEAR(door.episode.snapshot().objects[1].position.x() + 0.05 + 0.18, first_person_x(door), 0.03);
        EXPECT_NEAR(first_person_x(door), 4 - 0.18, 0.1) << engine;
    }
}

TEST(PersonMass, NothingLightMovesThem) {
    for (const char* objects :
         {"{box: [2, 1, 0.02], at: [-2, 0, 0.2], pitch: 0.2}, {sphere: 0.05, mass: 0.05, at: [-2.5, 0, 0.4]}",
          "{sphere: 0.02, mass: 0.005, at: [0.01, 0, 2]}", "{box: [1, 1, 0.02], mass: 0.1, at: [0, 0, 1.8]}"}) {
        Track track("robots: []\npeople: [{at: [0, 0]}]" + among(objects));
        EXPECT_LT(track.run(4).episode.snapshot().population.people[0].position.norm(), 1e-3) << objects;
    }
}

TEST(LooseObject, BeyondTheGoalDoesNotKeepAPersonFromIt) {
    Play play("people: [{at: [-4, 0], goal: [0, 0]}]" + among("{box: [0.2, 4, 1], at: [1, 0, 0.5], mass: 200}"));
    EXPECT_LT(play.run(4).at().norm(), 0.25);
    EXPECT_NEAR(play.at().y(), 0, 1e-3);
}

TEST_P(AmongPeople, AGateThatComesDownStopsOnTheirHead) {
    Track track(fmt::format("robots: []\npeople: [{{at: [0, 0], height: 1.8}}]\nphysics: {{engine: {}}}", GetParam()) +
                among("{box: [3, 3, 0.1], path: {points: [[0, 0, 2.5], [0, 0, 0]], speed: 0.5}}"));
    const Snapshot end = track.run(4).episode.snapshot();
    EXPECT_NEAR(end.objects[0].position.z(), 1.8 + 0.05, 0.025);
    EXPECT_LT(end.population.people[0].position.norm(), 1e-3);
}

TEST_P(AmongPeople, TasksReportTheClosestApproachAndMayDemandOne) {
    const auto drive = [](const std::string& clearance) {
        return simulate(scene("{at: [2, 1]}, {at: [50, 50]}") +
                            "noise: false\ntask: {reach: {goal: [4, 0], clearance: " + clearance + "}}",
                        1, {.params = typed({"speed=0.5"})});
    };
    const auto passed = drive("0.6");
    EXPECT_EQ(passed->result().outcome, Outcome::success);
    EXPECT_NEAR(metric(*passed, "closest_approach"), 1 - 0.18 - 0.2, 2e-3);
    EXPECT_EQ(drive("0.65")->result().outcome, Outcome::failure);
}

TEST_P(AmongPeople, OnlyTheAttentiveKeepClearOfARobot) {
    for (const double speed : {0.0, 0.8}) {
        Track heeded(scene("{at: [8, 0], goal: [-3, 0], attention: 1}"));
        EXPECT_EQ(heeded.turn(speed, 0).run(12).robot().contacts, 0);
        EXPECT_TRUE(heeded.episode.snapshot().population.people[0].arrived_at);
        EXPECT_GT(Track(scene("{at: [8, 0], goal: [-3, 0], attention: 0}")).turn(speed, 0).run(12).robot().contacts, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Engines, AmongPeople, testing::Values("ode", "kinematic"));

}  // namespace
}  // namespace simrob::host::test
