// Going back in a run that is still being simulated.
#include "apps/viewer/presenter.hpp"
#include "fake_source.hpp"
#include "support/property.hpp"

namespace simrob::host::viewer {
namespace {

bool is_never_late() {
    return false;
}

double shown_x(const Presenter& presenter) {
    return presenter.view_model.moment().snapshot.robots[0].links[0].position.x();
}

TEST(SteppingBack, AnyMixOfKeysShowsTheRightTickAndSimulatesEachOnlyOnce) {
    test::check_property(100, [] {
        FakeSource source;
        source.speed = 2;
        source.last_tick = 12;
        Presenter presenter(source);
        int shown = 0;
        int farthest = 0;
        for (int presses = test::any_int(1, 60); presses > 0; --presses) {
            const int choice = test::any_int(0, 10);
            presenter.obey(choice < 6 ? Action::step : choice < 9 ? Action::tick_back : Action::replay);
            shown = choice < 9 ? std::clamp(shown + (choice < 6 ? 1 : -1), 0, source.last_tick) : 0;
            farthest = std::max(farthest, shown);
            RC_ASSERT(std::abs(shown_x(presenter) - 2 * FakeSource::period * shown) < 1e-9);
            RC_ASSERT(source.ticks == farthest);
            RC_ASSERT(presenter.view_model.playback().ending().has_value() == (shown == source.last_tick));
            RC_ASSERT(std::ssize(presenter.view_model.history().trail(0)) == farthest + 1);
        }
    });
}

TEST(SteppingBack, AReplayPlaysWhatWasKeptAndThenGoesOn) {
    FakeSource source;
    source.speed = 2;
    Presenter presenter(source);
    presenter.update(1, is_never_late);
    presenter.obey(Action::replay);
    presenter.update(0.45, is_never_late);
    EXPECT_NEAR(shown_x(presenter), 0.9, 1e-9);
    EXPECT_EQ(source.ticks, 10);
    presenter.update(1.05, is_never_late);
    EXPECT_EQ(source.ticks, 15);
}

TEST(SteppingBack, ReadingsStandBesideTheControllersAnswerToThem) {
    FakeSource source;
    Presenter presenter(source);
    for (const char* answer : {"to tick 0", "to tick 1", "to tick 2"}) {
        source.report.state = answer;
        presenter.obey(Action::step);
    }
    EXPECT_TRUE(presenter.view_model.playback().shows_earlier_decisions());
    presenter.obey(Action::tick_back);
    presenter.obey(Action::tick_back);
    EXPECT_EQ(presenter.view_model.moment().snapshot.robots[0].report.state, "to tick 1");
    EXPECT_FALSE(presenter.view_model.playback().shows_earlier_decisions());
}

TEST(SteppingBack, OnlyWhatFitsInMemoryIsKept) {
    FakeSource source;
    source.readings = {{.values = std::vector<double>(125'000)}};  // 1 MB
    Playback playback(source, {}, 10'500'000);
    playback.play(5, is_never_late);
    playback.rewind(0);
    EXPECT_NEAR(playback.time(), 4.1, 1e-9);
}

TEST(SteppingBack, AnEditReturnsToThePresentAndForgetsTheOldObjects) {
    FakeSource source;
    Playback playback(source);
    playback.play(1, is_never_late);
    playback.rewind(0.3);
    source.add({{}, Shape::box({1, 1, 1})});
    playback.refresh();
    playback.rewind(0);
    EXPECT_NEAR(playback.time(), 1, 1e-9);
    EXPECT_EQ(playback.moment().snapshot.objects.size(), 1U);
}

}  // namespace
}  // namespace simrob::host::viewer
