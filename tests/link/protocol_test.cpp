#include "link/bytes.hpp"
#include "runtime/link/faulty_line.hpp"
#include "runtime/link/remote_sensors.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

using namespace std::chrono_literals;

/// Rich in the bytes that framing gives a meaning.
std::string any_bytes(int most) {
    std::string bytes(any_int(0, most), '\0');
    for (char& byte : bytes) {
        byte = any_int(0, 2) == 0 ? "\xC0\xDB\xDC\xDD"[any_int(0, 4)] : static_cast<char>(any_int(0, 256));
    }
    return bytes;
}

std::vector<std::string> payloads_in(const std::string& stream) {
    std::vector<std::string> payloads;
    FrameDecoder().decode(stream, [&](const SimrobFrame& frame) {
        payloads.emplace_back(reinterpret_cast<const char*>(frame.rest), frame.rest_size);
    });
    return payloads;
}

TEST(Protocol, WritesWhatThePageSays) {
    FrameWriter writer;
    writer.write(SIMROB_COMMAND, -6.0, 0.1, std::uint8_t{0xDB}, std::string("go"));
    EXPECT_EQ(writer.take(), message(3, 1, packed(-6.0F, 0.1F) + "\xDB\x02go"));
    writer.set_wide(true);
    writer.write(SIMROB_SAMPLE, Micros(0x1'0000'00C0), 0.1);
    EXPECT_EQ(writer.take(), message(0x84, 2, packed(std::uint32_t{0xC0}, 0.1)));
}

TEST(Protocol, FindsEveryFrameAfterAnyGarbage) {
    check_property(300, [] {
        std::vector<std::string> payloads(any_int(1, 5));
        std::string stream;
        for (std::string& payload : payloads) {
            payload = any_bytes(30);
            stream += any_bytes(30) + message(SIMROB_SAMPLE, 7, payload);
        }
        RC_ASSERT(payloads_in(stream) == payloads);
    });
}

TEST(Protocol, DamageCostsOneFrameAndNeverAltersIt) {
    check_property(1000, [] {
        const std::string payload = any_bytes(20);
        std::string frame = message(SIMROB_COMMAND, 1, payload);
        const auto place = static_cast<std::size_t>(any_int(0, static_cast<int>(frame.size())));
        frame.replace(place, any_int(0, 4), any_bytes(4));
        const std::vector<std::string> found = payloads_in(frame + message(SIMROB_COMMAND, 2, "next"));
        RC_ASSERT(found == std::vector<std::string>{"next"} || found == (std::vector<std::string>{payload, "next"}));
    });
}

TEST(Protocol, RejectsAFrameThatOverflowsTheBuffer) {
    EXPECT_THAT(payloads_in(message(1, 1, std::string(65'528, 'x')) + message(1, 2, std::string(65'527, 'y'))),
                testing::ElementsAre(std::string(65'527, 'y')));
}

TEST(Protocol, SequenceNumbersWrapRound) {
    EXPECT_TRUE(simrob_is_later(0, 65'535));
    EXPECT_TRUE(simrob_is_later(32'767, 0));
    EXPECT_FALSE(simrob_is_later(32'768, 0));
    EXPECT_FALSE(simrob_is_later(5, 5));
}

TEST(FaultyLine, DelaysLosesAndCorruptsItsShares) {
    FaultyLine line({.delay = 50ms, .loss = 0.1, .corruption = 0.2}, RandomStream(1, "line"));
    const std::string frame = message(SIMROB_COMMAND, 1, "a payload of the usual length");
    for (int i = 0; i < 10'000; ++i) {
        line.put(frame, 1s);
    }
    EXPECT_EQ(line.take(1049ms), "");
    const std::string arrived = line.take(1050ms);
    EXPECT_NEAR(static_cast<double>(arrived.size()), 9000.0 * static_cast<double>(frame.size()), 4000);
    EXPECT_NEAR(static_cast<double>(payloads_in(arrived).size()), 7200, 150);
}

TEST(DeviceClock, FollowsAResonatorThatIsSlowOrFastForHours) {
    for (const double rate : {0.995, 1.005}) {
        DeviceClock clock;
        RandomStream chance(1, "jitter");
        for (Micros sent = 0s; sent < 3h; sent += 50ms) {
            const std::string stamp =
                packed(static_cast<std::uint32_t>((to_micros(rate * to_seconds(sent)) + 50min).count()));
            SimrobFrame frame{.rest = reinterpret_cast<const std::uint8_t*>(stamp.data()), .rest_size = stamp.size()};
            clock.read_status(frame, sent + to_micros(0.02 * chance.uniform()));
            ASSERT_NEAR(to_seconds(clock.to_host(clock.newest()) - sent), 0.01, 0.0105);
        }
    }
}

}  // namespace
}  // namespace simrob::host::test
