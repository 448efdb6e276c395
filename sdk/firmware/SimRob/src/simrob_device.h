/* A robot's end of the protocol: the handshake, the watchdog and the limits. It knows nothing of hardware.
 *
 * Give it each byte that arrives, call simrob_device_update every few milliseconds, send samples as they are taken, and
 * make the motors follow `left`, `right` and `steer`. Times are microseconds on any clock, and may wrap round. */
#ifndef SIMROB_DEVICE_H
#define SIMROB_DEVICE_H

#include "simrob_protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A sensor or an actuator, named as in the robot file. */
typedef struct SimrobPart {
    uint8_t role; /* SimrobRole */
    const char* name;
    const char* kind;
    uint16_t value_count;
    float ticks; /* an encoder's, in one turn of a wheel; otherwise 0 */
} SimrobPart;

typedef struct SimrobDeviceSetup {
    const char* name;
    const char* drive;      /* "differential", "skid" or "ackermann" */
    double max_wheel_speed; /* rad/s */
    double max_steer;       /* rad */
    const SimrobPart* parts;
    uint8_t part_count;

    uint8_t* buffer; /* for one frame from the host: 48 bytes, or more for an actuator with many values */
    size_t buffer_size;
    void (*put)(void* user, uint8_t byte);
    /* Optional. It gets at most the part's count of values, all finite, from simrob_read_real.
       A joint_speed must follow them only while the state is SIMROB_STATE_RUNNING. */
    void (*actuate)(void* user, uint8_t part, SimrobFrame* values);
    /* Optional, and for information only: `reason` is a SimrobStopReason, and `note` has `length` bytes. */
    void (*stopped)(void* user, uint8_t reason, const char* note, size_t length);
    void* user;
    bool wide; /* see SimrobWriter */
} SimrobDeviceSetup;

typedef struct SimrobDevice {
    /* For the owner to read. */
    uint8_t state; /* SimrobState */
    double left;   /* rad/s, within the limits; 0 unless it is running */
    double right;
    double steer; /* rad, within the limits; it stays where it is after a stop */

    const SimrobDeviceSetup* setup;
    SimrobWriter writer;
    SimrobDecoder decoder;
    double max_wheel_speed; /* the lower of ours and the host's */
    double max_steer;
    uint16_t host_sequence;
    uint32_t watchdog; /* us */
    uint32_t commanded_at;
    uint32_t reported_at;
} SimrobDevice;

/* `setup` must last as long as the device. */
void simrob_device_init(SimrobDevice* device, const SimrobDeviceSetup* setup);
void simrob_device_receive(SimrobDevice* device, uint8_t byte, uint32_t now);
void simrob_device_update(SimrobDevice* device, uint32_t now);

/* Sends nothing unless a host is listening. Send `steering` just before the wheels' sample of the same time. */
void simrob_device_send_sample(SimrobDevice* device, uint8_t part, uint32_t taken_at, const double* values,
                               size_t count);

/* Stops, and tells the host that this is no fault, as when a simulation is over. */
void simrob_device_end(SimrobDevice* device, uint32_t now);

#ifdef __cplusplus
}
#endif

#endif
