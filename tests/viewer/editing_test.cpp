// The mouse and the keys, as far as the edits that they ask for. There is no window here.
#include "apps/viewer/presenter.hpp"
#include "fake_edit_target.hpp"
#include "fake_source.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {
namespace {

/// A robot that is a metre cube at the origin, with a sonar on its top, and a crate 3 m ahead of it.
FakeSource yard(EditTarget& target) {
    FakeSource source;
    source.target = &target;
    source.add({{{3, 0, 0.5}}, Shape::box({1, 1, 1})});
    source.scene.objects[0].name = "crate";
    source.model.links[0].shapes = {{Shape::box({1, 1, 1}), {{0, 0, 0.5}}}};
    source.model.sensors = {{.name = "front", .kind = "sonar", .pose = {{0.3, 0, 1}}}};
    source.model.drive = {.forms = {Command::Form::turn}};
    source.model.drive.max_speed = 2;
    source.model.drive.max_turn_rate = 4;
    return source;
}

class Hands : public testing::Test {
protected:
    void open(Action tab) {
        presenter.obey(tab);
        presenter.view_model.move_camera(infinity);
    }

    /// Moves the pointer to where a point of the world is seen.
    void point_at(const Vec3& point, Input::Button left) {
        const Layout layout = presenter.layout(standard_size, 1);
        const Area& scene = layout.scene;
        const Vec2 pixel = Vec2(scene.left + scene.width / 2.0, scene.top + scene.height / 2.0) +
                           scene.height * presenter.view().project(point).value_or(Vec2::Zero());
        const Vec2 drag = left == Input::Button::none ? Vec2(pixel - last_pixel) : Vec2::Zero();
        presenter.obey({.pointer = {pixel.x(), pixel.y()}, .left = left, .left_drag = {drag.x(), drag.y()}}, layout);
        last_pixel = pixel;
    }
    void click(const Vec3& point) {
        point_at(point, Input::Button::pressed);
        point_at(point, Input::Button::released);
    }
    void drag(const Vec3& from, const Vec3& to) {
        point_at(from, Input::Button::pressed);
        point_at((from + to) / 2, Input::Button::none);
        point_at(to, Input::Button::none);
        point_at(to, Input::Button::released);
    }

    template <typename Kind>
    Kind only_edit() const {
        EXPECT_EQ(target.edits.size(), 1U);
        return std::get<Kind>(target.edits.at(0));
    }

    FakeEditTarget target;
    FakeSource source = yard(target);
    Presenter presenter{source, {.camera = CameraMode::top}};
    Editor& editor = presenter.editor.value();  // NOLINT(bugprone-unchecked-optional-access)
    Vec2 last_pixel = Vec2::Zero();
};

void expect_at(const Vec3& found, const Vec3& expected) {
    EXPECT_LT((found - expected).norm(), 1e-6) << found.transpose();
}

TEST_F(Hands, ADraggedObjectStaysUnderThePointerAndIsOneEdit) {
    open(Action::world_tab);
    drag({3.2, 0.3, 1}, {2.2, 2.3, 1});
    const auto place = only_edit<edit::PlaceObject>();
    EXPECT_EQ(place.object, "crate");
    expect_at(place.pose.position, {2, 2, 0.5});
}

TEST_F(Hands, AClickOnlyPicksAndDeleteRemoves) {
    open(Action::world_tab);
    presenter.obey(Action::remove);
    drag({3.2, 0.3, 1}, {3.21, 0.3, 1});
    EXPECT_TRUE(target.edits.empty());
    presenter.obey(Action::remove);
    EXPECT_EQ(only_edit<edit::RemoveObject>().object, "crate");
}

TEST_F(Hands, ElsewhereADragTurnsTheCamera) {
    const double heading = presenter.view().heading;
    drag({3.2, 0.3, 1}, {2.2, 0.3, 1});  // the world's tab is not open
    EXPECT_TRUE(target.edits.empty());
    EXPECT_GT(std::abs(presenter.view().heading - heading), 0.1);
}

TEST_F(Hands, TheYellowHandleTurns) {
    open(Action::world_tab);
    click({3.2, 0.3, 1});
    drag({4, 0, 0.5}, {4, 1, 0.5});
    const Pose pose = only_edit<edit::PlaceObject>().pose;
    EXPECT_NEAR(pose.yaw(), 45 * degree, 1e-6);
    expect_at(pose.position, {3, 0, 0.5});
}

TEST_F(Hands, AFacesHandleResizesAboutTheMiddle) {
    open(Action::world_tab);
    click({2.8, -0.3, 1});
    drag({3, 0.5, 0.5}, {3, 1.5, 0.5});
    expect_at(only_edit<edit::ResizeObject>().size, {1, 3, 1});
}

/// From any side and distance, no handle lies where a user would take hold of the body.
TEST_F(Hands, ASelectedBoxThatIsDraggedByItsMiddleKeepsItsSize) {
    open(Action::world_tab);
    presenter.view_model.set_camera(CameraMode::orbit);
    editor.world.pick("crate");
    for (const double distance : {6, 15, 80}) {
        for (const double elevation : {90, 80, 60, 35, 12}) {
            for (const double heading : {90, 130, 180, 270}) {
                presenter.view_model.camera().directed_view() = {
                    {3, 0, 0}, heading * degree, elevation * degree, distance};
                target.edits.clear();
                drag({3, 0, 0.5}, {4, 1, 0.5});
                EXPECT_TRUE(target.edits.size() == 1 && std::holds_alternative<edit::PlaceObject>(target.edits[0]))
                    << distance << " m, " << elevation << " and " << heading << " degrees";
            }
        }
    }
}

TEST_F(Hands, FromAboveTheTopOfABoxIsNoHandle) {
    open(Action::world_tab);
    click({3.2, 0.3, 1});
    drag({3, 0, 1}, {2, 0, 1});
    expect_at(only_edit<edit::PlaceObject>().pose.position, {2, 0, 0.5});
}

TEST_F(Hands, MovingTurningAndResizingSnapToTheGrid) {
    open(Action::world_tab);
    drag({3.2, 0.3, 1}, {2.27, 2.6, 1});
    drag({4, 0, 0.5}, {4, 0.6, 0.5});  // by 31 degrees
    drag({3, 0.5, 0.5}, {3, 0.9, 0.5});
    editor.world.grid.is_on = false;
    drag({2.8, -0.3, 1}, {1.87, 2, 1});
    ASSERT_EQ(target.edits.size(), 4U);
    expect_at(std::get<edit::PlaceObject>(target.edits[0]).pose.position, {2, 2.25, 0.5});
    EXPECT_NEAR(std::get<edit::PlaceObject>(target.edits[1]).pose.yaw(), 30 * degree, 1e-9);
    expect_at(std::get<edit::ResizeObject>(target.edits[2]).size, {1, 1.75, 1});
    expect_at(std::get<edit::PlaceObject>(target.edits[3]).pose.position, {2.07, 2.3, 0.5});
}

TEST_F(Hands, ADuplicateStandsClearOfItsOriginal) {
    open(Action::world_tab);
    click({3.2, 0.3, 1});
    presenter.obey(Action::duplicate);
    const auto copy = only_edit<edit::CopyObject>();
    EXPECT_EQ(std::pair(copy.object, copy.original), std::pair(std::string("crate_1"), std::string("crate")));
    expect_at(copy.pose.position, {4.25, 0, 0.5});
}

TEST_F(Hands, AWallGoesFromClickToClickUntilItIsClosedOrEnded) {
    open(Action::world_tab);
    editor.begin_drawing(Polyline::Kind::wall, presenter.view_model);
    const Vec3 eye = presenter.view().eye();
    click({-2.05, -1.95, 0});
    point_at({1.03, 2.04, 0}, Input::Button::none);
    EXPECT_EQ(editor.world.pen.measurement(), "5 m long, at 53.1°\nx 1 m, y 2 m");
    click({2, -2, 0});
    click({5, 5, 0});
    presenter.obey(Action::undo);
    click({2, 2, 0});
    click({-2, -2, 0});
    drag({-4, 0, 0}, {-4, 3, 0});
    for (const Input::Button right : {Input::Button::pressed, Input::Button::released}) {
        presenter.obey({.right = right}, presenter.layout(standard_size, 1));
    }
    presenter.obey(Action::cancel);
    EXPECT_FALSE(editor.world.pen.is_drawing());
    presenter.view_model.move_camera(infinity);
    expect_at(presenter.view().eye(), eye);
    EXPECT_THAT(target.drawn.polylines,
                testing::ElementsAre(
                    Polyline{Polyline::Kind::wall, "wall_1", {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}}, true, 0.1, 0.5},
                    Polyline{Polyline::Kind::wall, "wall_2", {{-4, 0, 0}, {-4, 3, 0}}, false, 0.1, 0.5}));
}

TEST_F(Hands, AClickOnTopOfAWallIsAtItsFoot) {
    target.apply(edit::SetPolyline{{Polyline::Kind::wall, "old", {{-5, -1, 0}, {-5, 1, 0}}, false, 0.1, 3}}, false);
    source.add({{{-5, 0, 1.5}}, Shape::box({0.1, 2.1, 3})});
    source.scene.objects.back().name = "old part 1";
    Presenter above(source);
    Editor& hands = above.editor.value();
    hands.begin_drawing(Polyline::Kind::wall, above.view_model);
    const Pointer pointer{above.view(), above.view().project({-5, 0.5, 3}).value()};
    hands.world.pen.hover(&pointer, above.view_model.site());
    EXPECT_EQ(hands.world.pen.measurement(), "x -5 m, y 0.5 m");
}

TEST_F(Hands, ASecondClickOnTheLastCornerEndsAWallThatHidesIt) {
    Presenter above(source);
    Editor& hands = above.editor.value();
    hands.begin_drawing(Polyline::Kind::wall, above.view_model);
    const auto click_at = [&](const Vec3& point) {
        const Pointer pointer{above.view(), above.view().project(point).value()};
        return hands.world.pen.click(pointer, above.view_model.site());
    };
    click_at({-2, 0, 0});
    target.apply(click_at({-8, 0, 0}).value(), false);
    source.add({{{-5, 0, 1.5}}, Shape::box({6.1, 0.1, 3})});
    source.scene.objects.back().name = "wall_1 part 1";
    ViewModel with_wall(source, {});
    EXPECT_FALSE(hands.world.pen.click({above.view(), above.view().project({-8, 0, 0}).value()}, with_wall.site()));
    EXPECT_TRUE(hands.world.pen.polyline().points.empty());
}

TEST_F(Hands, ACornerSnapsInLineWithOneThatIsOffTheGrid) {
    target.apply(edit::SetPolyline{{Polyline::Kind::wall, "old", {{-5, -1, 0}, {-5, 3.4, 0}}, false, 0.1, 0.5}}, false);
    open(Action::world_tab);
    editor.begin_drawing(Polyline::Kind::wall, presenter.view_model);
    point_at({-1.03, 3.42, 0}, Input::Button::none);
    EXPECT_EQ(editor.world.pen.measurement(), "x -1 m, y 3.4 m");
}

TEST_F(Hands, ALineIsDraggedWholeOrByACornerAndACornerIsDeleted) {
    open(Action::world_tab);
    target.apply(edit::SetPolyline{{Polyline::Kind::line, "tape", {{-3, 0, 0}, {-3, 2, 0}, {-1, 2, 0}}, false, 0.05}},
                 false);
    drag({-3, 1, 0}, {-3.52, 1, 0});
    drag({-3.5, 0, 0}, {-3, -1.02, 0});
    click({-3.5, 2, 0});
    presenter.obey(Action::remove);
    EXPECT_EQ(target.edits.size(), 4U);
    EXPECT_THAT(target.drawn.polylines.at(0).points, testing::ElementsAre(Vec3(-3, -1, 0), Vec3(-1.5, 2, 0)));
}

TEST_F(Hands, AGoalIsClickedAndThenDragged) {
    open(Action::world_tab);
    editor.choose_task("deliver", presenter.view_model);
    EXPECT_THAT(presenter.notice.text, testing::HasSubstr("give it a mass"));
    editor.choose_task("reach", presenter.view_model);
    click({0, 3, 0});
    drag({0, 3, 0}, {-2, 3, 0});
    EXPECT_EQ(target.drawn.task, "reach");
    EXPECT_THAT(target.drawn.polylines.at(0).points, testing::ElementsAre(Vec3(-2, 3, 0)));
}

TEST_F(Hands, ADroppedMeshWaitsForAClickAndABadOneChangesNothing) {
    const auto drop = [&] { presenter.obey({.dropped_file = "ramp.obj"}, presenter.layout(standard_size, 1)); };
    target.refusal = "ramp.obj:2: no such vertex";
    drop();
    click({0, 2, 0});
    EXPECT_EQ(presenter.notice.text, std::exchange(target.refusal, ""));
    drop();
    click({0, 2, 0});
    const auto added = only_edit<edit::AddFile>();
    EXPECT_EQ(added.object, "ramp");
    expect_at(added.at, {0, 2, 0});
}

TEST_F(Hands, TheUsersOwnFileIsSavedWithoutAQuestion) {
    target.own = "maze.yaml";
    presenter.obey(Action::save);
    EXPECT_EQ(presenter.saver.question(), Saver::Question::none);
    presenter.obey(Action::save_as);
    EXPECT_EQ(presenter.saver.question(), Saver::Question::file_name);
    EXPECT_THAT(target.saved, testing::ElementsAre("maze.yaml"));
}

TEST(Resizing, KeepsTheFootAndRoundness) {
    const auto change = std::get<edit::ResizeObject>(resizing("", {{{0, 0, 3}}, Shape::sphere(1)}, {2, 0.5, 2}));
    expect_at(change.size, {0.5, 0.5, 0.5});
    expect_at(change.pose.position, {0, 0, 2.25});
    EXPECT_GT(std::get<edit::ResizeObject>(resizing("", {{}, Shape::box({1, 1, 1})}, {-4, 1, 1})).size.x(), 0);
}

TEST_F(Hands, ANewObjectStandsOnWhatWasClicked) {
    open(Action::world_tab);
    editor.world.grid.is_on = false;
    editor.world.adding = Shape::Kind::cylinder;
    click({3, 0.2, 1});
    const auto added = only_edit<edit::AddObject>();
    EXPECT_EQ(added.shape.kind, Shape::Kind::cylinder);
    expect_at(added.at - Vec3(0, 0, added.shape.half_size.z()), {3, 0.2, 1});
}

TEST_F(Hands, APathBeginsAtTheObjectAndGoesOverEachClickUntilEnter) {
    open(Action::world_tab);
    click({3, 0, 1});
    editor.world.begin_path(presenter.view_model.site());
    click({3, 2, 0});
    click({1, 3, 0});
    presenter.obey(Action::confirm);
    click({-2, 3, 0});
    const std::vector<Vec3> points = std::get<edit::SetPath>(target.edits.back()).path.points;
    ASSERT_EQ(points.size(), 3U);
    expect_at(points[0], {3, 0, 0.5});
    expect_at(points[2], {1, 3, 0.5});
}

TEST_F(Hands, ARobotIsCarriedAndARefusalIsShown) {
    open(Action::world_tab);
    drag({0.1, 0.1, 1}, {-0.9, 2.1, 1});
    expect_at(only_edit<edit::PlaceRobot>().pose.position, {-1, 2, 0});
    target.refusal = "no room";
    drag({0.1, 0.1, 1}, {3, 0, 1});
    EXPECT_EQ(target.edits.size(), 1U);
    EXPECT_EQ(presenter.notice.text, "no room");
}

TEST_F(Hands, ASensorSlidesOverTheBodyAndNeverOffIt) {
    open(Action::sensors_tab);
    drag({0.3, 0, 1}, {0.5, 0.2, 0.6});  // from the top to the front
    expect_at(only_edit<edit::PlaceSensor>().pose.position, {0.5, 0.2, 0.6});

    target.edits.clear();
    point_at({0.3, 0, 1}, Input::Button::pressed);
    point_at({1.5, 0.8, 0.6}, Input::Button::none);
    EXPECT_TRUE(target.edits.empty());
}

TEST_F(Hands, ASensorIsAimedByItsHandleInWholeDegrees) {
    open(Action::sensors_tab);
    click({0.3, 0, 1});
    drag({0.65, 0, 1}, {0.7, -0.3, 1});
    EXPECT_NEAR(only_edit<edit::PlaceSensor>().pose.yaw(), -37 * degree, 1e-9);  // a 3-4-5 triangle
}

TEST_F(Hands, TheKeysDriveAtTheChosenPaceUntilTheWheelIsHandedBack) {
    presenter.steer({1, 1});
    EXPECT_FALSE(target.command);
    presenter.obey(Action::toggle_driving);
    presenter.driver.pace = 0.5;
    presenter.steer({1, -0.5});
    EXPECT_EQ(target.command.value_or(Command{}).speed, 1);
    EXPECT_EQ(target.command.value_or(Command{}).turn_rate, -1);
    presenter.obey(Action::toggle_driving);
    EXPECT_FALSE(target.command);
}

TEST_F(Hands, RestartsWithTheSameOrTheNextSeed) {
    presenter.obey(Action::restart);
    presenter.obey(Action::next_seed);
    EXPECT_EQ(target.restarts, (std::vector{EditTarget::Seed::same, EditTarget::Seed::next}));
}

TEST_F(Hands, AFileIsReplacedOnlyByTheButtonThatSaysSo) {
    const test::Scratch scratch;
    presenter.obey(Action::save);
    presenter.saver.file_name = scratch.write("mine.yaml", "precious");
    presenter.obey(Action::confirm);
    presenter.obey(Action::confirm);
    EXPECT_EQ(presenter.saver.question(), Saver::Question::overwrite);
    EXPECT_TRUE(target.saved.empty());
    presenter.agree();
    EXPECT_EQ(target.saved.size(), 1U);
}

TEST_F(Hands, ASaveGoesToTheFileThatWasLastChosenWhateverTheTab) {
    const test::Scratch scratch;
    const std::string mine = scratch.folder / "mine.yaml";
    presenter.obey(Action::save);
    presenter.saver.file_name = mine;
    presenter.obey(Action::confirm);
    for (const Action tab : {Action::world_tab, Action::sensors_tab}) {
        presenter.obey(tab);
        presenter.obey(Action::save);
        presenter.obey(Action::confirm);
    }
    EXPECT_THAT(target.saved, testing::ElementsAre(mine, mine, mine));

    presenter.obey(Action::save);
    presenter.saver.choose_robot_only(true);
    presenter.saver.file_name = "robot.yaml";
    presenter.obey(Action::confirm);
    presenter.obey(Action::save);
    EXPECT_EQ(presenter.saver.file_name, "robot.yaml");
    EXPECT_EQ(std::ranges::count(target.saved, mine), 4) << "the scenario holds the sensors too";
}

TEST_F(Hands, ASaveLeavesAloneTheFileOfARobotThatIsGoneOrThatTheUserHasEdited) {
    const test::Scratch scratch;
    const std::string robot = (scratch.folder / "robot.yaml").string();
    target.own = scratch.folder / "mine.yaml";
    const auto saves_robot_again = [&](const std::function<void()>& meanwhile) {
        presenter.obey(Action::sensors_tab);
        presenter.obey(Action::save);
        presenter.saver.choose_robot_only(true);
        presenter.saver.file_name = robot;
        presenter.obey(Action::confirm);
        meanwhile();
        target.saved.clear();
        presenter.obey(Action::world_tab);
        presenter.obey(Action::save);
        target.is_robot_gone = false;
        return std::ranges::count(target.saved, robot) > 0;
    };
    EXPECT_TRUE(saves_robot_again([] {}));
    EXPECT_FALSE(saves_robot_again([&] { target.is_robot_gone = true; }));
    EXPECT_FALSE(saves_robot_again([&] { scratch.write("robot.yaml", "by hand"); }));
}

TEST_F(Hands, QuittingWithEditsAsksAndAFailedSaveDoesNotQuit) {
    target.edits = {edit::RemoveObject{"crate"}};
    presenter.obey(Action::quit);
    presenter.obey(Action::cancel);
    EXPECT_FALSE(presenter.saver.has_quit());

    presenter.obey(Action::quit);
    presenter.agree();
    presenter.saver.file_name = "no such folder/yard";
    target.refusal = "disk full";
    presenter.agree();
    EXPECT_EQ(presenter.saver.error, "disk full");
    EXPECT_FALSE(presenter.saver.has_quit());
    target.refusal.clear();
    presenter.agree();
    EXPECT_THAT(target.saved, testing::ElementsAre("no such folder/yard.yaml"));
    EXPECT_TRUE(presenter.saver.has_quit());
}

TEST_F(Hands, AClickPicksAPersonOrAPlaceAndThenGuides) {
    open(Action::people_tab);
    EXPECT_EQ(presenter.tab, Tab::robot);
    source.scene.population = {.places = {{.outline = {{0, -3}, {3, -3}, {3, -1}, {0, -1}}}},
                               .people = {{.radius = 0.2, .height = 1.6}}};
    source.population = {{{.position = {1, 2, 0}}}, {{}}};
    presenter.view_model.look_again();
    open(Action::people_tab);
    ASSERT_TRUE(presenter.editor);
    PeopleTool& tool = presenter.editor->people;
    click({1, 2, 0.8});
    click({2, -2, 0});
    EXPECT_EQ(tool.person, 0U);
    EXPECT_EQ(tool.place, 0U);
    EXPECT_TRUE(target.interventions.empty());

    tool.guides = true;
    click({2, -2, 0});
    ASSERT_EQ(target.interventions.size(), 1U);
    EXPECT_LT(
        (std::get<intervention::Guide>(target.interventions[0]).to.value_or(Vec3::Zero()) - Vec3(2, -2, 0)).norm(),
        1e-3);
}

}  // namespace
}  // namespace simrob::host::viewer
