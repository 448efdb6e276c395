// What the banner advises after a failure.
#include "apps/viewer/advice.hpp"

#include <gmock/gmock.h>

#include "apps/viewer/presenter.hpp"
#include "fake_source.hpp"

namespace simrob::host::viewer {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// After 0.3 s.
std::string advice_with(double speed, double time_limit) {
    FakeSource source;
    source.speed = speed;
    source.last_tick = 3;
    source.task_description = {.instructions = "Drive.", .time_limit = time_limit};
    Presenter presenter(source);
    for (int tick = 0; tick < source.last_tick; ++tick) {
        presenter.obey(Action::step);
    }
    return advice_after({false, "failure", ""}, presenter.view_model);
}

TEST(Advice, TellsAnAccidentFromASlowRobotAndFromOneThatWasNeverCommanded) {
    EXPECT_THAT(advice_with(1, 60), AllOf(HasSubstr("timeline"), Not(HasSubstr("Time is up"))));
    EXPECT_THAT(advice_with(1, 0.3), AllOf(HasSubstr("Time is up"), Not(HasSubstr("Send_Command"))));
    EXPECT_THAT(advice_with(0, 0.3), HasSubstr("Send_Command"));
}

TEST(Advice, AsksAfterAFewSecondsAboutARobotThatStandsStill) {
    for (const double speed : {0.0, 1.0}) {
        FakeSource source;
        source.speed = speed;
        source.model.drive.wheel_count = 2;
        Presenter presenter(source);
        for (int tick = 0; tick < 35; ++tick) {
            EXPECT_TRUE(tick >= 29 || advice_during_run(presenter.view_model).empty());
            presenter.obey(Action::step);
        }
        EXPECT_EQ(advice_during_run(presenter.view_model).empty(), speed > 0);
    }
}

}  // namespace
}  // namespace simrob::host::viewer
