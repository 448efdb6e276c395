// Radios. Robot 0 listens.
#include "support/sensing.hpp"

namespace simrob::test {
namespace {

std::string radios(const std::string& keys, double distance = 3, const std::string& senders_keys = "") {
    return fmt::format(R"(
robots:
  - &robot {{name: a, drive: {{type: differential, track: 0.1, wheel_radius: 0.02}}, sensors: [{{type: radio, size: 2, {0}}}]}}
  - {{<<: *robot, name: b, at: [{1}, 0], sensors: [{{type: radio, size: 2, {2}}}]}}
noise: true
physics: {{engine: kinematic, step: 0.1}}
)",
                       keys, distance, senders_keys.empty() ? keys : senders_keys);
}

TEST(Radio, AMessageArrivesOnceAfterItsDelayAndOnlyAtOthers) {
    Track track(radios("delay: 250ms"));
    track.episode.actuate(1, {0, {4, 5}});
    track.episode.actuate(1, {0, {6}});
    EXPECT_THAT(track.run(0.2).reading("radio").values, testing::IsEmpty());
    EXPECT_THAT(track.run(0.1).reading("radio").values, testing::ElementsAre(1, 4, 5, 1, 6, 0));
    EXPECT_THAT(track.reading("radio", 1).values, testing::IsEmpty());
    EXPECT_THAT(track.run(0.1).reading("radio").values, testing::IsEmpty());
}

TEST(Radio, ReachesOnlyThoseInRangeOnItsChannel) {
    const auto is_heard = [](const std::string& yaml) {
        Track track(yaml);
        track.episode.actuate(1, {0, {1}});
        return !track.run(0.1).reading("radio").values.empty();
    };
    EXPECT_TRUE(is_heard(radios("range: 5", 4.9)));
    EXPECT_FALSE(is_heard(radios("range: 5", 5.1)));
    EXPECT_FALSE(is_heard(radios("channel: 1", 3, "channel: 2")));
    EXPECT_FALSE(is_heard(radios("loss: 0", 3, "faults: {type: dead}")));
}

TEST(Radio, LosesItsShareOfMessagesAndThoseThatOverflow) {
    Track track(radios("loss: 30%, most: 2"));
    double heard = 0;
    for (int tick = 0; tick < 4000; ++tick) {
        track.episode.actuate(1, {0, {1}});
        heard += track.run(0.1).reading("radio").values.empty() ? 0 : 1;
    }
    EXPECT_NEAR(heard / 4000, 0.7, 0.025);
    for (int message = 0; message < 50; ++message) {
        track.episode.actuate(1, {0, {1}});
    }
    EXPECT_EQ(track.run(0.1).reading("radio").values.size(), 6U);
}

TEST(Radio, SettingsThatWouldLoseMessagesUnseenAreRefused) {
    EXPECT_THAT(error_of([] { Track(radios("loss: 0"), 1, {.values = {"robots.b.sensors.0.size=3"}}); }),
                mentions("size: 2"));
    EXPECT_THAT(error_of([] { Track{radios("latency: 35ms")}; }), mentions("once a tick", "`delay`"));
    EXPECT_THAT(error_of([] { Track{radios("id: 4")}; }), mentions("has the id 4"));
}

}  // namespace
}  // namespace simrob::test
