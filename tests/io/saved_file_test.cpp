// What is saved after edits by hand: a short file that gives the edited world, and keeps what was not touched.
#include <fmt/format.h>

#include "io/editing/added_file.hpp"
#include "io/editing/draft.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/yaml.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

const std::string commented_yard = R"(# yaml-language-server: $schema=scenario.json
version: 1
let: {gap: 2}
world:
  objects:
    # The far side.
    - {name: fence, box: [0.2, 4, 1], at: [{uniform: [5, 6]}, 0, 50cm]}  # painted last year
    - {name: post, repeat: 2, cylinder: {radius: 0.1, height: 1}, at: [$index * $gap, 3, 0.5]}
    - {sphere: 0.2, at: [-3, {uniform: [1, 2]}, 0.2]}
    - name: crate
      box: [1, 1, 1]  # a metre each way
      at: [-4, -4, 0.5]
      mass: 3

robots:
  - model: pioneer  # or a jackal
    yaw: {uniform: [-10deg, 10deg]}
duration: 1min
)";

/// A scenario that is open in the window, with a cache of its own.
struct OpenScenario {
    explicit OpenScenario(const std::string& source, const Overrides& overrides = {})
        : draft(Value::scalar(source, {}), overrides, own.assets) {}

    OpenScenario& make(const std::vector<Edit>& edits) {
        for (const Edit& change : edits) {
            draft.history.add(change, false);
        }
        return *this;
    }
    std::string text_for(const std::filesystem::path& file) const {
        return draft.scenario_text(file, [](const auto&, const auto&) { return true; });
    }

    Workspace own;
    ScenarioDraft draft;
};

/// All that the edits of these tests can change.
std::string summary_of(const Scenario& scenario) {
    std::string text = fmt::format("{} s\n", scenario.duration);
    const auto add = [&](const auto& point) {
        for (const double number : point) {
            text += fmt::format(" {}", std::llround(1e5 * number));
        }
    };
    for (const Object& object : scenario.world.objects) {
        text += fmt::format("\n{} {} kg", object.name, object.mass);
        add(object.geom.bounds().min());
        add(object.geom.bounds().max());
    }
    for (const PaintedLine& line : scenario.world.lines) {
        text += fmt::format("\nline {}", line.width);
        std::ranges::for_each(line.points, add);
    }
    for (const Place& place : scenario.world.population.places) {
        text += "\n" + place.name;
        std::ranges::for_each(place.outline, add);
    }
    for (const RobotEntry& robot : scenario.robots) {
        text += fmt::format("\n{} {} {} {}", robot.name, robot.description.sensors->size(), as_flow_text(robot.task),
                            robot.description.drive.find("track")->text);
        add(robot.start.to_parent(Vec3::UnitX()));
    }
    return text + fmt::format("\n{} people", scenario.world.population.people.size());
}

Edit any_edit(const ScenarioDraft& draft, int number) {
    const Scenario now = draft.scenario();
    const Plan plan = draft.plan();
    const std::string fresh = fmt::format("new_{}", number);
    const auto one_of = [](const auto& list) { return list[any_int(0, static_cast<int>(list.size()))]; };
    const std::string object = one_of(now.world.objects).name;
    const std::string robot = one_of(now.robots).name;
    const Vec3 at(any_int(-40, 40) / 4.0, any_int(-40, 40) / 4.0, 0);
    const Pose pose{at, rotation_from(any_int(-3, 4) * 15 * degree)};
    const auto kind = static_cast<Polyline::Kind>(any_int(0, 5));
    Polyline drawn{kind, fresh, {at, at + Vec3(1, 0, 0), at + Vec3(1, 2, 0)}, any_int(0, 2) == 1, 0.2, 0.5};
    if (kind == Polyline::Kind::task) drawn.name = any_int(0, 2) == 1 ? "reach" : "route";
    const Polyline old = plan.polylines.empty() ? drawn : one_of(plan.polylines);
    Polyline redrawn = old;
    redrawn.points.back() += Vec3(0.25, 0.5, 0);
    const std::vector<Edit> edits{
        edit::AddObject{fresh, Shape::box({1, 2, 1}), at},
        edit::PlaceObject{object, pose},
        edit::ResizeObject{object, {2, 2, 2}, pose},
        edit::CopyObject{fresh, object, pose},
        edit::SetObjectKey{object, "mass", any_int(0, 2) == 1 ? "5" : ""},
        now.world.objects.size() > 3 ? Edit(edit::RemoveObject{object}) : edit::SetDuration{120},
        edit::SetPolyline{drawn},
        edit::SetPolyline{drawn},
        edit::SetPolyline{redrawn},
        edit::RemovePolyline{old.kind, old.name},
        edit::SetTask{any_int(0, 2) == 1 ? "survive" : ""},
        edit::SetDuration{10.0 * any_int(1, 9)},
        edit::SetModel{any_int(0, 2) == 1 ? robot : fresh, "puck", at},
        edit::CopyRobot{fresh, robot, pose},
        now.robots.size() > 1 ? Edit(edit::RemoveRobot{robot}) : edit::PlaceRobot{robot, pose},
        edit::AddSensor{robot, fresh, "gp2d12"},
    };
    return one_of(edits);
}

TEST(SavedFile, AnyEditsReloadAsTheSameWorldAndCanAllBeUndone) {
    const Scratch scratch;
    const std::string yard = scratch.write("yard.yaml", commented_yard);
    const std::string child = scratch.write("child.yaml", "# Mine.\nextends: yard.yaml\n");
    Workspace shared;
    check_property(30, [&] {
        const bool extends = any_int(0, 3) == 0;
        ScenarioDraft draft(Value::scalar(extends ? child : yard, {}), {}, shared.assets);
        draft.seed = any_int(1, 100);
        const std::string start = summary_of(draft.scenario());
        for (int i = any_int(1, 10); i > 0; --i) {
            draft.history.add(any_edit(draft, i), false);
        }
        const std::string text = draft.scenario_text(scratch.folder / "saved.yaml", {});
        RC_LOG(text);
        const Value saved = parse_yaml(text, Location::in_file(scratch.folder / "saved.yaml"));
        RC_ASSERT(summary_of(ScenarioFile(saved, {}, shared.assets).draw(draft.seed)) == summary_of(draft.scenario()));
        RC_ASSERT(text.starts_with("# "));
        RC_ASSERT(extends || text.find("let: {gap: 2}") != std::string::npos);
        while (draft.history.undo()) {
        }
        RC_ASSERT(summary_of(draft.scenario()) == start);
        RC_ASSERT(extends || draft.scenario_text(yard, {}) == commented_yard);
    });
}

TEST(SavedFile, OnlyTheChangedLinesOfTheUsersFileChange) {
    const Scratch scratch;
    const std::string file = scratch.write("yard.yaml", commented_yard);
    OpenScenario open(file);
    open.make({edit::ResizeObject{"crate", {2, 1, 1}, {{-4, -4, 0.5}}}, edit::SetObjectKey{"fence", "colour", "red"},
               edit::SetPolyline{{Polyline::Kind::wall, "wall_1", {{1, 1, 0}, {0.1 + 0.2, 2, 0}}, false, 0.1, 0.5}},
               edit::SetPolyline{{Polyline::Kind::task, "reach", {{3, 0, 0}}, false, 0.25}},
               edit::AddSensor{"pioneer", "extra", "gp2d12", {{0.1, 0, 0.3}}}});
    EXPECT_EQ(open.text_for(file), R"(# yaml-language-server: $schema=scenario.json
version: 1
let: {gap: 2}
world:
  objects:
    # The far side.
    - {name: fence, box: [0.2, 4, 1], at: [{uniform: [5, 6]}, 0, 50cm], colour: red}  # painted last year
    - {name: post, repeat: 2, cylinder: {radius: 0.1, height: 1}, at: [$index * $gap, 3, 0.5]}
    - {sphere: 0.2, at: [-3, {uniform: [1, 2]}, 0.2]}
    - name: crate
      box: [2, 1, 1]  # a metre each way
      at: [-4, -4, 0.5]
      mass: 3
  walls:
    - {name: wall_1, points: [[1, 1], [0.3, 2]]}

robots:
  - model: pioneer  # or a jackal
    yaw: {uniform: [-10deg, 10deg]}
    sensors:
      - {name: extra, preset: gp2d12, at: [0.1, 0, 0.3]}
duration: 1min
task: {reach: {goal: [3, 0], within: 0.25}}
)");
}

TEST(SavedFile, ABundledScenarioIsExtended) {
    OpenScenario open("line", {.controllers = {{"avoid"}}});
    open.make({edit::SetTask{}, edit::RemovePolyline{Polyline::Kind::line, "track"},
               edit::SetPolyline{{Polyline::Kind::person, "ann", {{1, 1, 0}, {2, 1, 0}}, true}}});
    EXPECT_EQ(open.text_for("mine.yaml"), R"(version: 1
extends: line
world: {lines: {remove: true}}
robots:
  - {name: puck, controller: avoid}
people:
  - {name: ann, at: [1, 1], route: [[2, 1], [1, 1]], loop: true}
task: {remove: true}
)");
    EXPECT_EQ(open.draft.own_file(), "");
}

TEST(SavedFile, AddedFilesAreNamedFromTheSavedFilesFolder) {
    const Scratch scratch;
    const std::string mesh = scratch.write("ramp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    const std::string rover = scratch.write("rover.yaml", "extends: puck\nmass: 0.3");
    const std::string file = scratch.write("mine.yaml", "robots: [{model: pioneer}]\r\n");
    OpenScenario open(file);
    EXPECT_EQ(content_of(mesh, open.own.assets), FileContent::mesh);
    EXPECT_EQ(content_of(rover, open.own.assets), FileContent::robot);
    EXPECT_THAT(error_of([&] { content_of(file, open.own.assets); }), mentions("mine.yaml", "cannot be added"));
    EXPECT_THAT(error_of([&] { content_of(scratch.write("bad.obj", "v 0 0 0\nf 1 2 9\n"), open.own.assets); }),
                mentions("bad.obj", "line 2"));

    open.make(
        {edit::AddFile{"ramp", FileContent::mesh, mesh, {2, 0, 0}}, edit::SetModel{"rover", rover, Vec3(0, 1, 0)}});
    EXPECT_THAT(open.text_for(file), mentions("mesh: ramp.obj", "{name: rover, model: rover.yaml, at: [0, 1]}\r\n"));
    std::filesystem::create_directory(scratch.folder / "copy");
    EXPECT_THAT(open.text_for(scratch.folder / "copy/mine.yaml"),
                mentions("mesh: ../ramp.obj", "model: ../rover.yaml"));
}

TEST(SavedFile, RepeatedRobotsThatAreWrittenOutKeepTheirModelsName) {
    const Scratch scratch;
    const std::string file =
        scratch.write("two.yaml", "robots:\n- {name: bot, repeat: 2, model: puck, at: [$index, 0]}\n");
    EXPECT_EQ(OpenScenario(file).make({edit::PlaceRobot{"bot_1", {{3, 2, 0}}}}).text_for(file),
              "robots:\n- {name: bot_0, model: puck, at: [0, 0]}\n- {name: bot_1, model: puck, at: [3, 2]}\n");
}

TEST(SavedFile, AFileNeverExtendsItself) {
    const Scratch scratch;
    const std::string base = scratch.write("base.yaml", commented_yard);
    const OpenScenario open(scratch.write("child.yaml", "extends: base.yaml\n"));
    EXPECT_THAT(open.text_for(base), testing::Not(mentions("extends")));
}

TEST(SavedFile, AFileThatHasToBeWrittenAnewIsKeptAsItWas) {
    const test::Scratch scratch;
    scratch.write("base.yaml", "world: {objects: [{box: [1, 1, 1], at: [3, 0, 0.5]}]}\nrobots: []");
    const std::string text = "extends: base.yaml\nduration: {uniform: [5, 9]}  # mine\n";
    const std::string file = scratch.write("mine.yaml", text);
    OpenScenario open(file);
    std::string kept;
    const KeepCopy keep = [&](const FileText& original) {
        kept = original.text;
        return "copy.bak";
    };
    open.make({edit::SetDuration{20}}).draft.scenario_text(file, {}, nullptr, keep);
    EXPECT_EQ(kept, "");
    open.make({edit::PlaceObject{open.draft.scenario().world.objects[0].name, {{5, 0, 0.5}}}});
    EXPECT_THAT(open.draft.scenario_text(file, {}, nullptr, keep), testing::HasSubstr("copy.bak"));
    EXPECT_EQ(kept, text);
}

TEST(SavedFile, AnEditThatWasSavedUndoneAndRedoneIsStillInTheFile) {
    EditHistory history;
    history.add(edit::RemoveObject{"box 1"}, false);
    history.mark_in_source();
    history.undo();
    history.redo();
    history.drop_those_in_source();
    EXPECT_TRUE(history.edits().empty());
}

TEST(SavedFile, AnEditOfAnUnnamedObjectNeverPassesToAnother) {
    const Scratch scratch;
    const std::string file = scratch.write("yard.yaml", "world: {objects: [{sphere: 1}]}\nrobots: []\n");
    OpenScenario open(file);
    open.make({edit::RemoveObject{"sphere 0"}});
    const auto objects_after = [&](const std::string& text) {
        scratch.write("yard.yaml", text);
        Workspace fresh;
        return ScenarioDraft(Value::scalar(file, {}), {}, fresh.assets, &open.draft).scenario().world.objects.size();
    };
    EXPECT_EQ(objects_after("world: {objects: [{sphere: 1}]}\nrobots: []\nduration: 7\n"), 0U);
    const std::string inserted = "world: {objects: [{sphere: 2}, {sphere: 1}]}\nrobots: []\n";
    EXPECT_THROW(objects_after(inserted), InputError);
    open.draft.history.undo();
    EXPECT_EQ(objects_after(inserted), 2U);
}

TEST(SavedFile, AResizedObjectIsDrawnAtItsNewSize) {
    const Scratch scratch;
    OpenScenario open(scratch.write(
        "yard.yaml", "world: {objects: [{name: a, box: [1, 1, 1], looks: {sphere: 0.5}}]}\nrobots: []\n"));
    EXPECT_TRUE(open.draft.scenario().world.objects[0].looks);
    EXPECT_FALSE(open.make({edit::ResizeObject{"a", {3, 1, 1}, {}}}).draft.scenario().world.objects[0].looks);
}

TEST(SavedFile, ReadingASaveAgainRepeatsNoEditAndAnotherEditorsChangeIsNotOverwritten) {
    const Scratch scratch;
    const std::string file = scratch.write("yard.yaml", "world: {objects: [{sphere: 1}, {sphere: 2}]}\nrobots: []\n");
    OpenScenario open(file);
    const std::string text = open.make({edit::RemoveObject{"sphere 0"}}).text_for(file);
    scratch.write("yard.yaml", text);
    open.draft.note_saved({file, text});
    EXPECT_EQ(open.draft.own_file(), file);

    Workspace second;
    ScenarioDraft again(Value::scalar(file, {}), {}, second.assets, &open.draft);
    EXPECT_EQ(again.scenario().world.objects.size(), 1U);
    again.history.undo();
    EXPECT_EQ(again.scenario().world.objects.size(), 2U);

    scratch.write("yard.yaml", text + "duration: 7\n");
    EXPECT_EQ(open.draft.own_file(), "");
    Workspace third;
    const ScenarioDraft changed(Value::scalar(file, {}), {}, third.assets, &open.draft);
    EXPECT_EQ(changed.scenario().world.objects.size(), 1U);
    EXPECT_EQ(changed.scenario().duration, 7);
    EXPECT_EQ(changed.own_file(), file);
}

}  // namespace
}  // namespace simrob::host::test
