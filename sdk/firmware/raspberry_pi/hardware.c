/* The file to change, at each YOUR CODE. As it stands it is a robot in an empty world, and touches no pins. */
#include "hardware.h"

#include <math.h>

/* As in robot.yaml. */
#define WHEEL_RADIUS 0.033
#define MAX_SPEED 0.5
#define SAMPLE_PERIOD_US 100000U

enum { FRONT, WHEELS, PART_COUNT };

static const SimrobPart parts[PART_COUNT] = {
    [FRONT] = {.role = SIMROB_ROLE_SENSOR, .name = "front", .kind = "sonar", .value_count = 1},
    [WHEELS] = {.role = SIMROB_ROLE_SENSOR, .name = "wheels", .kind = "wheel_angles", .value_count = 2},
};

static double wheel_speeds[2];
static double wheel_angles[2];
static uint32_t sensed_at;
static uint32_t sampled_at;

void hardware_begin(SimrobDeviceSetup* setup) {
    /* YOUR CODE: open the pins, and turn the motors off. */
    setup->name = "raspberry_pi";
    setup->drive = "differential";
    setup->max_wheel_speed = MAX_SPEED / WHEEL_RADIUS;
    setup->parts = parts;
    setup->part_count = PART_COUNT;
}

void hardware_drive(double left, double right) {
    /* YOUR CODE: set each motor's direction and power. */
    wheel_speeds[0] = left;
    wheel_speeds[1] = right;
}

void hardware_stop(void) {
    /* YOUR CODE: turn the motors off. */
    wheel_speeds[0] = 0;
    wheel_speeds[1] = 0;
}

static double front_range(void) {
    /* YOUR CODE: the newest range in metres; INFINITY without an echo, and NAN if the sensor does not answer. */
    return INFINITY;
}

void hardware_sense(SimrobDevice* device, uint32_t now) {
    /* With encoders, list an "encoder" part here and in robot.yaml, and send their counts in place of this guess. */
    for (int wheel = 0; wheel < 2; ++wheel) {
        wheel_angles[wheel] += wheel_speeds[wheel] * (now - sensed_at) / 1e6;
    }
    sensed_at = now;

    if (now - sampled_at < SAMPLE_PERIOD_US) return;
    sampled_at = now;
    const double range = front_range();
    simrob_device_send_sample(device, FRONT, now, &range, 1);
    simrob_device_send_sample(device, WHEELS, now, wheel_angles, 2);
}
