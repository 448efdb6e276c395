/* Any bytes go to a device, as they are and with right checksums, which chance would never find. */
#include <math.h>
#include <simrob_device.h>
#include <stdlib.h>

static uint32_t now;

static void discard(void* user, uint8_t byte) {
    (void)user;
    (void)byte;
}

static void check_actuation(void* user, uint8_t part, SimrobFrame* values) {
    (void)user;
    if (part != 1 || simrob_reals_left(values) > 2) abort();
    while (simrob_reals_left(values) > 0) {
        if (!isfinite(simrob_read_real(values))) abort();
    }
}

static void read_note(void* user, uint8_t reason, const char* note, size_t length) {
    for (size_t i = 0; i < length; ++i) {
        *(volatile int*)user = reason + note[i];
    }
}

static void deliver(void* user, uint8_t byte) {
    SimrobDevice* device = user;
    simrob_device_receive(device, byte, now += 1000);
    const double most = device->state == SIMROB_STATE_RUNNING ? 10 : 0;
    if (!(fabs(device->left) <= most && fabs(device->right) <= most && fabs(device->steer) <= 0.5)) abort();
}

/* Whether they brought it to run. */
bool fuzz_device(const uint8_t* data, size_t size) {
    static const SimrobPart parts[] = {{SIMROB_ROLE_SENSOR, "eye", "sonar", 1, 0},
                                       {SIMROB_ROLE_ACTUATOR, "arm", "servo", 2, 0}};
    uint8_t buffer[48];
    int noted = 0;
    const SimrobDeviceSetup setup = {
        "car",   "ackermann",     10,        0.5,    parts,        2, buffer, sizeof buffer,
        discard, check_actuation, read_note, &noted, size % 2 == 0};
    SimrobDevice device;
    simrob_device_init(&device, &setup);
    now = UINT32_MAX - 50000;
    for (size_t i = 0; i < size; ++i) {
        deliver(&device, data[i]);
    }

    SimrobWriter host = {.put = deliver, .user = &device};
    for (size_t i = 0; i + 1 < size;) { /* a type, a length, and that many bytes */
        simrob_begin_frame(&host, data[i]);
        const size_t end = i + 2 + data[i + 1];
        for (i += 2; i < end && i < size; ++i) {
            simrob_write_u8(&host, data[i]);
        }
        simrob_end_frame(&host);
        simrob_device_update(&device, now);
    }
    return device.state == SIMROB_STATE_RUNNING;
}
