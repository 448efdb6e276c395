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
    EXPECT_THAT(advice_with(1, 60), AllOf(HasSubstr("timeline"), Not(HasSubstr("time limit"))));
    EXPECT_THAT(advice_with(1, 0.3), AllOf(HasSubstr("time limit of 0.3 s"), Not(HasSubstr("Send_Command"))));
    EXPECT_THAT(advice_with(0, 0.3), HasSubstr("Send_Command"));
}

}  // namespace
}  // namespace simrob::host::viewer
