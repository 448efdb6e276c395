#include <gtest/gtest.h>
#include <simrob_device.h>

#include <array>
#include <cmath>

#include "link/bytes.hpp"

namespace simrob::host::test {
namespace {

class DeviceRules : public testing::Test {
protected:
    DeviceRules() { simrob_device_init(&device, &setup); }

    void feed(const std::string& bytes) {
        for (const char byte : bytes) {
            simrob_device_receive(&device, static_cast<std::uint8_t>(byte), now);
        }
    }
    void send(std::uint8_t type, const std::string& payload = {}) { feed(message(type, ++sequence, payload)); }
    void command(float left, float right = 0, float steer = 0) {
        send(SIMROB_COMMAND, packed(left, right, steer, now));
    }
    void start(float max_wheel_speed = 100, float max_steer = 1) {
        send(SIMROB_HELLO);
        send(SIMROB_START, packed(max_wheel_speed, max_steer));
    }

    std::array<std::uint8_t, 48> buffer{};
    SimrobDeviceSetup setup{.name = "car",
                            .drive = "ackermann",
                            .max_wheel_speed = 10,
                            .max_steer = 0.5,
                            .buffer = buffer.data(),
                            .buffer_size = buffer.size(),
                            .put = [](void*, std::uint8_t) {}};
    SimrobDevice device{};
    std::uint16_t sequence = 65'533;
    std::uint32_t now = UINT32_MAX - 100'000;  // both wrap round during the tests
};

TEST_F(DeviceRules, NothingMovesUntilItIsGreetedAndStarted) {
    sequence = 0;
    send(SIMROB_START, packed(10.0F, 1.0F));
    command(1);
    EXPECT_EQ(device.left, 0);
    send(SIMROB_HELLO);
    command(1);
    EXPECT_EQ(device.left, 0);
    start();
    command(1);
    EXPECT_EQ(device.left, 1);
}

TEST_F(DeviceRules, StopsAfter250MsAndStaysStopped) {
    start();
    command(1);
    simrob_device_update(&device, now += 250'000);
    EXPECT_EQ(device.left, 1);
    simrob_device_update(&device, now += 1);
    EXPECT_EQ(device.left, 0);
    send(SIMROB_START, packed(10.0F, 1.0F));
    command(1);
    EXPECT_EQ(device.left, 0);
}

TEST_F(DeviceRules, ALateCommandDoesNotReviveIt) {
    start();
    now += 300'000;
    command(1);
    EXPECT_EQ(device.state, SIMROB_STATE_TIMED_OUT);
}

TEST_F(DeviceRules, InvalidCommandsNeitherActNorFeedTheWatchdog) {
    start();
    command(1);
    now += 200'000;
    command(NAN);
    command(2, INFINITY);
    send(SIMROB_COMMAND, packed(2.0F, 2.0F, 0.0F));
    send(SIMROB_COMMAND, packed(2.0F, 2.0F, 0.0F, now - 500'001));
    feed(message(SIMROB_COMMAND, sequence, packed(2.0F, 2.0F, 0.0F, now)));
    feed(framed(packed(std::uint8_t{2}, std::uint8_t{SIMROB_COMMAND}, ++sequence, 2.0F, 2.0F, 0.0F, now)));
    EXPECT_EQ(device.left, 1);
    simrob_device_update(&device, now += 60'000);
    EXPECT_EQ(device.state, SIMROB_STATE_TIMED_OUT);
}

TEST_F(DeviceRules, KeepsToTheLowerOfBothLimits) {
    start(100, 0.25);
    command(-40, 10, 2);
    EXPECT_EQ(std::tuple(device.left, device.right, device.steer), std::tuple(-10, 2.5, 0.25));
    start(4, 1);
    command(3e38F, 3e38F, -2);
    EXPECT_EQ(std::tuple(device.left, device.right, device.steer), std::tuple(4, 4, -0.5));
}

TEST_F(DeviceRules, StopAndHelloBothStopIt) {
    for (const std::uint8_t type : {SIMROB_STOP, SIMROB_HELLO}) {
        start();
        command(1);
        send(type);
        command(1);
        EXPECT_EQ(device.left, 0);
    }
}

}  // namespace
}  // namespace simrob::host::test
