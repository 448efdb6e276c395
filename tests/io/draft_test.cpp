// Edits by hand: on a scenario, and in the files that are saved from it.
#include "io/editing/draft.hpp"

#include "io/ontology/rdf_parser.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

ScenarioDraft draft_of(const std::string& yaml) {
    return {parse(yaml), {}, assets()};
}

const Object& object_named(const Scenario& scenario, const std::string& name) {
    const std::vector<Object>& objects = scenario.world.objects;
    return objects.at(std::ranges::find(objects, name, &Object::name) - objects.begin());
}

/// The scenario that its saved file gives. One that had no file of its own is the same for every seed.
Scenario reloaded(const ScenarioDraft& draft, std::uint64_t seed = 77) {
    const Scratch scratch;
    const std::string file = (scratch.folder / "saved.yaml").generic_string();
    scratch.write("saved.yaml", draft.scenario_text(file, [](const auto&, const auto&) { return true; }));
    return ScenarioFile(Value::scalar(file, {}), {}, assets()).draw(seed);
}

double gap_between(const Pose& one, const Pose& other) {
    return (one.position - other.position).norm() + (one.rotation - other.rotation).norm();
}

const std::string edited_yard = R"(
world:
  objects:
    - {name: wall, box: [0.2, 4, 1], at: [{uniform: [5, 6]}, 0, 0.5]}
    - {name: post, repeat: 2, cylinder: {radius: 0.1, height: 1}, at: [$index, 3, 0.5]}
    - {name: cart, box: [1, 1, 1], path: {points: [[0, -4, 0.5], [3, -4, 0.5]], speed: 1}}
robots: [{name: bot, model: pioneer, params: {speed: 0.2}}]
)";

TEST(Draft, EveryKindOfEditIsInTheSavedFile) {
    ScenarioDraft draft = draft_of(edited_yard);
    for (const Edit& change : std::vector<Edit>{
             edit::AddObject{"ball", Shape::sphere(0.3), {2, 2, 0.3}},
             edit::SetPath{"ball", {{{2, 2, 0.3}, {4, 2, 0.3}}, 0.7}},
             edit::ResizeObject{"post_0", {0.6, 0.6, 2}, {{0, 3, 1}}},
             edit::RemoveObject{"post_1"},
             edit::PlaceObject{"cart", {{1, -5, 0.5}}},
             edit::PlaceRobot{"bot", {{-1, 1, 0}, rotation_from(1)}},
             edit::AddSensor{"bot", "extra", "gp2d12", {{0.1, 0, 0.3}, rotation_from(0.5)}},
             edit::ChooseController{"bot", "avoid"},
             edit::SetParam{"bot", "speed", "0.35"},
         }) {
        draft.history.add(change, false);
    }
    const double drawn_x = object_named(draft.scenario(), "wall").geom.pose.position.x();
    for (const Scenario& scenario : {draft.scenario(), reloaded(draft)}) {
        EXPECT_EQ(scenario.world.objects.size(), 4U);
        EXPECT_NEAR(object_named(scenario, "wall").geom.pose.position.x(), drawn_x, 1e-6);
        EXPECT_EQ(object_named(scenario, "ball").path.value_or(CyclicPath{}).speed, 0.7);
        EXPECT_EQ(object_named(scenario, "post_0").geom.shape.half_size, Vec3(0.3, 0.3, 1));
        EXPECT_EQ(object_named(scenario, "cart").path.value_or(CyclicPath{}).points.at(1), Vec3(4, -5, 0.5));
        const RobotEntry& robot = scenario.robots.at(0);
        EXPECT_LT(gap_between(robot.start, {{-1, 1, 0}, rotation_from(1)}), 1e-5);
        EXPECT_EQ(robot.controller.file.stem(), "avoid");
        EXPECT_EQ(robot.controller.params.find("speed")->text, "0.35");
        const Episode episode(scenario);
        const std::vector<SensorSpec>& sensors = episode.describe(0).sensors;
        const auto extra = std::ranges::find(sensors, "extra", &SensorSpec::name);
        ASSERT_NE(extra, sensors.end());
        EXPECT_EQ(extra->kind, "infrared");
        EXPECT_LT(gap_between(extra->pose, {{0.1, 0, 0.3}, rotation_from(0.5)}), 1e-5);
    }
}

TEST(Draft, AnyPoseSurvivesSaving) {
    check_property(20, [] {
        ScenarioDraft draft = draft_of(edited_yard);
        const Pose pose = any_pose(50);
        draft.history.add(edit::PlaceObject{"wall", pose}, false);
        RC_ASSERT(gap_between(object_named(reloaded(draft), "wall").geom.pose, pose) < 1e-4);
    });
}

TEST(Draft, BundledScenariosSavedUneditedKeepTheirWorlds) {
    for (const std::string& name : assets().bundled_names(FileKind::scenario)) {
        if (name == "village_owl" && !ontology::can_parse_rdf()) continue;
        const ScenarioDraft draft(Value::scalar(name, {}), {}, assets());
        const Scenario before = draft.scenario();
        const Scenario after = reloaded(draft, draft.seed);
        ASSERT_EQ(after.world.objects.size(), before.world.objects.size()) << name;
        for (std::size_t i = 0; i < before.world.objects.size(); ++i) {
            const Geom& geom = before.world.objects[i].geom;
            EXPECT_TRUE(after.world.objects[i].geom.bounds().isApprox(geom.bounds(), 1e-5)) << name << i;
        }
        EXPECT_EQ(after.robots.size(), before.robots.size()) << name;
        EXPECT_EQ(after.world.population.people.size(), before.world.population.people.size()) << name;
        EXPECT_EQ(after.world.camera_events.size(), before.world.camera_events.size()) << name;
    }
}

TEST(Draft, ADragIsUndoneAtOnceAndANewEditEndsRedoing) {
    ScenarioDraft draft = draft_of(edited_yard);
    const auto x = [&] { return object_named(draft.scenario(), "post_1").geom.pose.position.x(); };
    draft.history.add(edit::PlaceObject{"post_1", {{7, 3, 0.5}}}, false);
    draft.history.add(edit::PlaceObject{"post_1", {{8, 3, 0.5}}}, true);
    EXPECT_TRUE(draft.history.has_unsaved());
    draft.history.undo();
    EXPECT_EQ(x(), 1);
    EXPECT_FALSE(draft.history.has_unsaved());
    draft.history.redo();
    EXPECT_EQ(x(), 8);
    draft.history.undo();
    draft.history.add(edit::RemoveObject{"wall"}, false);
    EXPECT_FALSE(draft.history.redo());
}

TEST(EditHistory, AnotherEditInPlaceOfAnUndoneOneIsAnotherRevision) {
    EditHistory history;
    history.add(edit::RemoveObject{"one"}, false);
    const std::size_t first = history.revision();
    history.undo();
    history.add(edit::RemoveObject{"other"}, false);
    const std::size_t second = history.revision();
    EXPECT_NE(second, first);
    history.redo();  // there is nothing to redo
    EXPECT_EQ(history.revision(), second);
}

TEST(Draft, SavingTheRobotLeavesEditsOfTheWorldUnsaved) {
    EditHistory history;
    history.add(edit::RemoveSensor{"bot", "front"}, false);
    history.mark_sensors_saved("bot");
    EXPECT_FALSE(history.has_unsaved());
    history.add(edit::RemoveObject{"wall"}, false);
    history.mark_sensors_saved("bot");
    EXPECT_TRUE(history.has_unsaved());
}

TEST(Draft, UndoingWhatWasSavedIsUnsaved) {
    EditHistory history;
    history.add(edit::RemoveObject{"wall"}, false);
    history.mark_all_saved();
    history.undo();
    EXPECT_TRUE(history.has_unsaved());
}

TEST(Draft, AMassOutlastsAPathAndAnEventGoesWithItsObject) {
    ScenarioDraft draft = draft_of("extends: hall");
    const std::size_t events = draft.scenario().world.camera_events.size();
    draft.history.add(edit::SetPath{"crate", {{{0, 0, 1}, {1, 0, 1}}, 1}}, false);
    draft.history.add(edit::SetPath{"crate", {{{0, 0, 1}}}}, false);
    draft.history.add(edit::RemoveObject{"trolley"}, false);
    EXPECT_EQ(object_named(draft.scenario(), "crate").mass, 4);
    EXPECT_EQ(draft.scenario().world.camera_events.size(), events - 1);
}

TEST(CameraEvents, MistakesAreNamedWithTheirLine) {
    const auto error_in = [](const std::string& event) {
        return error_of([&] { load(edited_yard + "camera:\n  - " + event); });
    };
    EXPECT_EQ(error_in("{when: {who: cart, far: [1, 2], distance: 50cm}, watch: bot}"), "no error");
    EXPECT_THAT(error_in("{when: {near: wal, distance: 1}}"), mentions("test.yaml:9", "wall"));
    EXPECT_THAT(error_in("{when: {near: wall}}"), mentions("test.yaml:9", "distance"));
    EXPECT_THAT(error_in("{when: {state: a, contact: true}}"), mentions("exactly one"));
    EXPECT_THAT(error_in("{when: {who: cart, state: a}}"), mentions("robot", "bot"));
    EXPECT_THAT(error_in("{wen: {contact: true}}"), mentions("wen", "when"));
}

}  // namespace
}  // namespace simrob::host::test
