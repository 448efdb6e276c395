// Radios. Robot 0 listens.
#include "support/property.hpp"
#include "support/sensing.hpp"

namespace simrob::host::test {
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

/// `count` radios that keep `most` messages a tick.
Track radio_swarm(int count, int most, bool has_noise = false) {
    return Track(fmt::format(R"(
robots: [{{name: r, repeat: {}, at: [$index, 0], drive: {{type: differential, track: 0.1, wheel_radius: 0.02}},
          sensors: [{{type: radio, size: 1, most: {}}}]}}]
noise: {}
physics: {{engine: kinematic, step: 0.1}})",
                             count, most, has_noise));
}

TEST(Radio, AFullInboxHearsEverySenderEquallyOften) {
    check_property(20, [] {
        const int senders = any_int(3, 20);
        const int most = any_int(1, senders);
        const int listener = any_int(0, senders + 1);
        Track track = radio_swarm(senders + 1, most, any_int(0, 2) == 1);
        std::vector<int> heard(senders + 1);
        for (int tick = 0; tick < senders; ++tick) {
            for (int robot = 0; robot <= senders; ++robot) {
                track.episode.actuate(robot, {0, {1}});
            }
            const std::vector<double>& inbox = track.run(0.1).reading("radio", listener).values;
            for (std::size_t i = 0; i < inbox.size(); i += 2) {
                ++heard.at(static_cast<std::size_t>(inbox[i]));
            }
        }
        // In as many ticks as there are senders, each has had `most` turns.
        std::vector<int> expected(senders + 1, most);
        expected[listener] = 0;
        RC_ASSERT(heard == expected);
    });
}

TEST(Radio, ATalkativeSenderCrowdsOutNobodyAndItsMessagesTakeTurns) {
    Track track = radio_swarm(3, 2);
    for (const double turn : {10, 11, 12, 10}) {
        for (const double message : {10, 11, 12}) {
            track.episode.actuate(1, {0, {message}});
        }
        track.episode.actuate(2, {0, {20}});
        EXPECT_THAT(track.run(0.1).reading("radio").values, testing::ElementsAre(1, turn, 2, 20));
    }
}

TEST(Radio, SettingsThatWouldLoseMessagesUnseenAreRefused) {
    EXPECT_THAT(error_of([] { Track(radios("loss: 0"), 1, {.values = typed({"robots.b.sensors.0.size=3"})}); }),
                mentions("size: 2"));
    EXPECT_THAT(error_of([] { Track{radios("latency: 35ms")}; }), mentions("once per tick", "`delay`"));
    EXPECT_THAT(error_of([] { Track{radios("id: 4")}; }), mentions("has the id 4"));
}

}  // namespace
}  // namespace simrob::host::test
