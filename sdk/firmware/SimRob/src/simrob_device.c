#include "simrob_device.h"

#include <math.h>

static void send_status(SimrobDevice* device, uint32_t now) {
    SimrobWriter* writer = &device->writer;
    simrob_begin_frame(writer, SIMROB_STATUS);
    simrob_write_u32(writer, now);
    simrob_write_u8(writer, device->state);
    simrob_write_u16(writer, (uint16_t)device->decoder.rejected);
    simrob_end_frame(writer);
    device->reported_at = now;
}

/* Every change of state stops the motors. */
static void enter(SimrobDevice* device, uint8_t state, uint32_t now) {
    device->left = 0;
    device->right = 0;
    device->state = state;
    send_status(device, now);
}

static void check_watchdog(SimrobDevice* device, uint32_t now) {
    if (device->state == SIMROB_STATE_RUNNING && (uint32_t)(now - device->commanded_at) > device->watchdog) {
        enter(device, SIMROB_STATE_TIMED_OUT, now);
    }
}

static void describe(SimrobDevice* device) {
    const SimrobDeviceSetup* setup = device->setup;
    SimrobWriter* writer = &device->writer;
    simrob_begin_frame(writer, SIMROB_WELCOME);
    simrob_write_u8(writer, setup->wide ? 8 : 4);
    simrob_write_u8(writer, setup->part_count);
    simrob_write_f32(writer, (float)setup->max_wheel_speed);
    simrob_write_f32(writer, (float)setup->max_steer);
    simrob_write_text(writer, setup->name, UINT8_MAX);
    simrob_write_text(writer, setup->drive, UINT8_MAX);
    simrob_write_u16(writer, SIMROB_LONGEST_WATCHDOG_MS);
    simrob_end_frame(writer);

    for (uint8_t index = 0; index < setup->part_count; ++index) {
        const SimrobPart* part = &setup->parts[index];
        simrob_begin_frame(writer, SIMROB_PART);
        simrob_write_u8(writer, index);
        simrob_write_u8(writer, part->role);
        simrob_write_u16(writer, part->value_count);
        simrob_write_f32(writer, part->ticks);
        simrob_write_text(writer, part->name, UINT8_MAX);
        simrob_write_text(writer, part->kind, UINT8_MAX);
        simrob_end_frame(writer);
    }
}

static void take_start(SimrobDevice* device, SimrobFrame* frame, uint32_t now) {
    const double max_wheel_speed = simrob_read_real(frame);
    const double max_steer = simrob_read_real(frame);
    if (frame->is_cut_short || !(max_wheel_speed >= 0 && max_steer >= 0)) return;
    const uint16_t watchdog_ms = simrob_read_u16(frame);
    if (!frame->is_cut_short && (watchdog_ms < SIMROB_SHORTEST_WATCHDOG_MS || watchdog_ms > SIMROB_LONGEST_WATCHDOG_MS))
        return;
    device->watchdog = frame->is_cut_short ? (uint32_t)SIMROB_WATCHDOG_US : watchdog_ms * (uint32_t)1000;
    device->max_wheel_speed = fmin(max_wheel_speed, device->setup->max_wheel_speed);
    device->max_steer = fmin(max_steer, device->setup->max_steer);
    device->commanded_at = now;
    enter(device, SIMROB_STATE_RUNNING, now);
}

static void take_command(SimrobDevice* device, SimrobFrame* frame, uint32_t now) {
    const double left = simrob_read_real(frame);
    const double right = simrob_read_real(frame);
    const double steer = simrob_read_real(frame);
    const int32_t age = (int32_t)(now - simrob_read_u32(frame));
    if (frame->is_cut_short || !isfinite(left) || !isfinite(right) || !isfinite(steer)) return;
    if (age > 2 * (int32_t)device->watchdog) return; /* it sat in a queue, and a STOP may be behind it */
    /* Both sides slow down alike, so that the robot keeps to its curve. */
    const double faster = fmax(fabs(left), fabs(right));
    const bool is_too_fast = faster > device->max_wheel_speed;
    device->left = is_too_fast ? left / faster * device->max_wheel_speed : left;
    device->right = is_too_fast ? right / faster * device->max_wheel_speed : right;
    device->steer = fmax(-device->max_steer, fmin(steer, device->max_steer));
    device->commanded_at = now;
}

static void take_actuation(SimrobDevice* device, SimrobFrame* frame) {
    const SimrobDeviceSetup* setup = device->setup;
    const uint8_t part = simrob_read_u8(frame);
    if (frame->is_cut_short || part >= setup->part_count || setup->parts[part].role != SIMROB_ROLE_ACTUATOR) return;
    if (setup->actuate == NULL || simrob_reals_left(frame) > setup->parts[part].value_count) return;
    for (SimrobFrame values = *frame; simrob_reals_left(&values) > 0;) {
        const double value = simrob_read_real(&values);
        if (!isfinite(value)) return;
    }
    setup->actuate(setup->user, part, frame);
}

static void take_stop(SimrobDevice* device, SimrobFrame* frame, uint32_t now) {
    enter(device, SIMROB_STATE_STOPPED, now);
    const uint8_t reason = simrob_read_u8(frame);
    size_t length = 0;
    const char* note = simrob_read_text(frame, &length);
    if (device->setup->stopped != NULL) device->setup->stopped(device->setup->user, reason, note, length);
}

void simrob_device_init(SimrobDevice* device, const SimrobDeviceSetup* setup) {
    *device = (SimrobDevice){.state = SIMROB_STATE_IDLE,
                             .setup = setup,
                             .writer = {.put = setup->put, .user = setup->user, .wide = setup->wide},
                             .decoder = {.buffer = setup->buffer, .capacity = setup->buffer_size}};
}

void simrob_device_receive(SimrobDevice* device, uint8_t byte, uint32_t now) {
    SimrobFrame frame;
    if (!simrob_decode(&device->decoder, byte, &frame) || frame.version != SIMROB_PROTOCOL_VERSION) return;
    if (frame.type != SIMROB_HELLO && !simrob_is_later(frame.sequence, device->host_sequence)) return;
    device->host_sequence = frame.sequence;
    frame.wide = device->setup->wide;
    check_watchdog(device, now); /* a command that comes too late must not revive it */

    if (frame.type == SIMROB_HELLO) {
        enter(device, SIMROB_STATE_GREETED, now);
        describe(device);
    } else if (device->state == SIMROB_STATE_GREETED) {
        if (frame.type == SIMROB_START) take_start(device, &frame, now);
    } else if (device->state == SIMROB_STATE_RUNNING) {
        if (frame.type == SIMROB_COMMAND) take_command(device, &frame, now);
        if (frame.type == SIMROB_ACTUATE) take_actuation(device, &frame);
        if (frame.type == SIMROB_STOP) take_stop(device, &frame, now);
    }
}

void simrob_device_update(SimrobDevice* device, uint32_t now) {
    check_watchdog(device, now);
    if ((uint32_t)(now - device->reported_at) >= SIMROB_STATUS_PERIOD_US) send_status(device, now);
}

void simrob_device_send_sample(SimrobDevice* device, uint8_t part, uint32_t taken_at, const double* values,
                               size_t count) {
    if (device->state != SIMROB_STATE_RUNNING && device->state != SIMROB_STATE_STOPPED) return;
    SimrobWriter* writer = &device->writer;
    simrob_begin_frame(writer, SIMROB_SAMPLE);
    simrob_write_u32(writer, taken_at);
    simrob_write_u8(writer, part);
    for (size_t i = 0; i < count; ++i) {
        simrob_write_real(writer, values[i]);
    }
    simrob_end_frame(writer);
}

void simrob_device_end(SimrobDevice* device, uint32_t now) {
    enter(device, SIMROB_STATE_ENDED, now);
}
