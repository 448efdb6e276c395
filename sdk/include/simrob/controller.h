/* SimRob's controller interface, for C99 and C++. A plugin includes this and links to nothing.
 *
 * Units are metres, seconds and radians; x is forward, y left and z up, so positive angles turn left.
 *
 * Every struct starts with its own size and later versions only append fields, so that a plugin built today keeps
 * working. For the same reason lists hold pointers to structs, and kinds are strings. */
#ifndef SIMROB_CONTROLLER_H
#define SIMROB_CONTROLLER_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIMROB_ABI_VERSION 1

/* ---- What a controller is told when it is created. All of it stays valid until `destroy`. ---- */

typedef struct SimrobNamedValue {
    uint32_t size;
    const char* name;
    double value;

    const char* unit; /* in a report, such as "m/s", for the window to show; may be null */
} SimrobNamedValue;

typedef struct SimrobSensor {
    uint32_t size;
    uint32_t value_count;
    const char* name;
    const char* kind; /* "sonar", "infrared", "laser", "encoder", "odometry", ... */
    /* Its pose in the robot's frame. It looks along its own +x, turned by Rz(yaw) Ry(pitch) Rx(roll). */
    double x, y, z;
    double yaw, pitch, roll;
    double rate; /* samples a second */
    double min_range;
    double max_range;     /* 0 unless its values are ranges */
    double field_of_view; /* a sonar's full cone angle, or a laser's sweep */
    double first_beam;    /* value i looks along first_beam + i * beam_step, about the sensor's z */
    double beam_step;
    double sigma; /* the stated standard deviation of each value */
    uint32_t property_count;
    const SimrobNamedValue* const* properties; /* figures that only this kind has, such as "ticks" */

    const char* link; /* what it is mounted on: "body", a wheel, a servo or a limb. The pose is that at the start. */

    /* Of a camera's image; otherwise 0. A colour camera has 3 channels, and a depth camera 1. */
    uint32_t width, height, channels;
} SimrobSensor;

/* Something besides the drive that a command can address. It has a reading of the same name. */
typedef struct SimrobActuator {
    uint32_t size;
    uint32_t value_count; /* the most that it takes at once */
    const char* name;
    const char* kind;   /* "servo", "joint", "joint_speed", "radio", ... */
    double least, most; /* values are clamped to these, which may be infinite */
    double max_rate;    /* how fast it follows, in its unit a second */
} SimrobActuator;

/* The forms of command, as bits. */
#define SIMROB_STEER 1u  /* speed and steering angle */
#define SIMROB_TURN 2u   /* speed and turn rate */
#define SIMROB_WHEELS 4u /* the speed of each wheel */
#define SIMROB_MOVE 8u   /* speed, sideways speed and turn rate */

/* The robot as its file describes it. Its origin is on the ground, amid its rear or driven wheels. */
typedef struct SimrobRobot {
    uint32_t size;
    uint32_t command_forms; /* those that it obeys */
    const char* drive;      /* "ackermann", "differential", "skid", "mecanum", "omni", "none", ... */
    double min_x, max_x;    /* its footprint, wheels included */
    double min_y, max_y;
    double swing_radius; /* no part is farther than this from the origin, seen from above */
    double height;
    double wheel_radius;
    double track;
    double wheelbase; /* 0 with a single axle */
    double max_speed;
    double max_turn_rate;
    double max_accel; /* the motors' torque may allow less */
    double max_steer; /* 0 without steering */
    double max_steer_rate;
    double speed_noise; /* standard deviation of a wheel's travel in a tenth of a second, as a fraction */
    double steer_noise; /* standard deviation of the steering angle */
    uint32_t wheel_count;
    uint32_t sensor_count;
    const SimrobSensor* const* sensors; /* in the order of the readings */

    uint32_t actuator_count;
    const SimrobActuator* const* actuators;

    double track_factor; /* a skid or mecanum drive turns as if its track were this many times as wide; else 1 */
} SimrobRobot;

/* A parameter's value: checked, in SI units, and with a path resolved. */
typedef struct SimrobParam {
    uint32_t size;
    uint32_t number_count; /* 1 for a number or flag, 3 for a point, 0 for text or if it has no value */
    const char* name;
    const double* numbers;
    const char* text; /* of a text or path; otherwise "" */
} SimrobParam;

/* ---- What passes in each step. ---- */

/* A sensor's newest sample. A range is +inf if nothing echoes, -inf if something is too close and NaN if invalid. */
typedef struct SimrobReading {
    uint32_t size;
    uint32_t value_count;       /* the sensor's, or fewer for "landmark" and "radio" */
    const SimrobSensor* sensor; /* its name and kind */
    const double* values;
    double time;    /* when it was sampled, in seconds since the start */
    uint64_t count; /* samples so far: unchanged if there is no new one */

    /* A camera has no values, but one of these; the other is null. Rows run from the top, and columns from the left. */
    const uint8_t* pixels; /* red, green and blue of each */
    const float* depths;   /* along the axis; with the marks that a range has */
} SimrobReading;

/* The first value of each record of a sensor of the kind "signs". Then come its number, its range and its bearing. */
#define SIMROB_SIGN_RED 1
#define SIMROB_SIGN_AMBER 2
#define SIMROB_SIGN_GREEN 3
#define SIMROB_SIGN_STOP 4
#define SIMROB_SIGN_GIVE_WAY 5
#define SIMROB_SIGN_NO_ENTRY 6
#define SIMROB_SIGN_AHEAD 7
#define SIMROB_SIGN_LEFT 8
#define SIMROB_SIGN_RIGHT 9
#define SIMROB_SIGN_SPEED_LIMIT 10

/* The values of the reading "odometry". It starts at (0, 0, 0), and its yaw is not wrapped. */
#define SIMROB_ODOMETRY_X 0
#define SIMROB_ODOMETRY_Y 1
#define SIMROB_ODOMETRY_YAW 2
#define SIMROB_ODOMETRY_SPEED 3
#define SIMROB_ODOMETRY_TURN_RATE 4

typedef struct SimrobReadings {
    uint32_t size;
    uint32_t count;
    const SimrobReading* const* items;
    double time; /* now */
} SimrobReadings;

/* A servo's or a joint's target, which holds until the next one, or a message, which a radio sends once. */
typedef struct SimrobActuation {
    uint32_t size;
    uint32_t value_count;
    const char* name;
    const double* values;
} SimrobActuation;

/* Values beyond the robot's limits are clamped. NaN, infinity or a form that the robot lacks is an error. */
typedef struct SimrobCommand {
    uint32_t size;
    uint32_t form; /* one of the bits above; only its fields are read */
    double speed;
    double steer; /* the angle of an imaginary front wheel on the centre line */
    double turn_rate;
    uint32_t wheel_count;
    const double* wheel_speeds; /* rad/s; left then right, front first; or just one for each side */

    /* With any of these, `form` may be 0, which leaves the drive as it is. */
    uint32_t actuation_count;
    const SimrobActuation* const* actuations;

    double left; /* the sideways speed */
} SimrobCommand;

typedef struct SimrobDrawing {
    uint32_t size;
    uint32_t point_count;
    const char* name;
    /* For "points" and "path", each point is x, y, z. For "particles" it is x, y, yaw. For "ellipses", each takes two:
     * its centre, and then its covariance as xx, xy, yy. */
    const char* kind;
    const double* points;

    const char* frame; /* "robot" or null, for the robot's as it is now; "odometry"; or "world" */
} SimrobDrawing;

/* An occupancy grid. */
typedef struct SimrobGrid {
    uint32_t size;
    uint32_t columns, rows;
    double cell_size;
    double x, y, yaw;   /* of its lower left corner */
    const char* frame;  /* "world" or null; or "odometry" */
    const float* cells; /* row by row from the bottom: the chance that each is occupied, or -1 if that is unknown */
} SimrobGrid;

/* For the window and the trace; nothing flows back through it. The reports of one step add up, and together replace
 * those of earlier steps. A later state, or value or drawing of the same name, wins. */
typedef struct SimrobReport {
    uint32_t size;
    const char* state; /* may be null */
    uint32_t value_count;
    uint32_t drawing_count;
    const SimrobNamedValue* const* values;
    const SimrobDrawing* const* drawings;

    const SimrobGrid* grid; /* may be null. It lasts until another replaces it */
} SimrobReport;

/* ---- The host. Call it only from within `create` and `step`, on their thread. It copies what it is given. ---- */

typedef struct SimrobContext SimrobContext;

typedef struct SimrobHost {
    uint32_t size;
    const SimrobReadings* (*get_sensors)(SimrobContext* context);
    void (*send_command)(SimrobContext* context, const SimrobCommand* command);
    void (*send_report)(SimrobContext* context, const SimrobReport* report);
    const SimrobReading* (*find_reading)(SimrobContext* context, const char* name);
    const SimrobParam* (*find_param)(SimrobContext* context, const char* name);
    void (*fail)(SimrobContext* context, const char* message);
} SimrobHost;

/* One robot's link to the host. The same from `create` to `destroy`. */
struct SimrobContext {
    uint32_t size;
    const SimrobHost* host;
    void* host_data; /* not for the plugin */
    const SimrobRobot* robot;
    uint64_t seed; /* for the controller's own random numbers */
    double period; /* the mean time between steps; SimrobReadings.time is exact */
};

/* Every sensor's newest sample, valid until `step` returns. */
static inline const SimrobReadings* Get_Sensors(SimrobContext* context) {
    return context->host->get_sensors(context);
}

/* Holds until the next command, which replaces it even within one step. All actuations take effect. */
static inline void Send_Command(SimrobContext* context, SimrobCommand command) {
    context->host->send_command(context, &command);
}

static inline void Send_Report(SimrobContext* context, const SimrobReport* report) {
    context->host->send_report(context, report);
}

/* These two never return null. An unknown name ends the run, when the current call returns, with an error that lists
 * the known names; until then it reads as NaN. */
static inline const SimrobReading* simrob_reading(SimrobContext* context, const char* name) {
    return context->host->find_reading(context, name);
}

static inline const SimrobParam* simrob_param(SimrobContext* context, const char* name) {
    return context->host->find_param(context, name);
}

/* Ends the run with a controller error, when the current call returns. */
static inline void simrob_fail(SimrobContext* context, const char* message) {
    context->host->fail(context, message);
}

/* A range within the sensor's limits, and so always finite. An invalid sample reads as the greatest range.
 * NaN for a sensor that measures no range, or a beam that it does not have. */
static inline double simrob_range(const SimrobReading* reading, uint32_t beam) {
    if (reading->sensor->max_range == 0 || beam >= reading->value_count) return NAN;
    const double range = reading->values[beam];

    if (range < reading->sensor->min_range) return reading->sensor->min_range;
    return range < reading->sensor->max_range ? range : reading->sensor->max_range;
}

/* A figure that only this kind of sensor has, or `fallback`. */
static inline double simrob_property(const SimrobSensor* sensor, const char* name, double fallback) {
    for (uint32_t i = 0; i < sensor->property_count; ++i) {
        if (strcmp(sensor->properties[i]->name, name) == 0) return sensor->properties[i]->value;
    }
    return fallback;
}

/* Of a laser with several rows, only the one that is nearest to level. Any other reading stays as it is. */
static inline SimrobReading simrob_level_row(const SimrobReading* reading) {
    SimrobReading level = *reading;
    const double rows = simrob_property(reading->sensor, "rows", 1);
    if (rows < 2 || reading->value_count != reading->sensor->value_count) return level;
    const double first = simrob_property(reading->sensor, "first_row", 0);
    const double row = floor(0.501 - first / simrob_property(reading->sensor, "row_step", 1)); /* upper of two */
    level.value_count /= (uint32_t)rows;
    level.values += (size_t)(row < 0 ? 0 : row < rows ? row : rows - 1) * level.value_count;
    return level;
}

/* NOLINTBEGIN(modernize-use-nullptr) */

static inline SimrobCommand simrob_steer(double speed, double steer) {
    const SimrobCommand command = {sizeof(SimrobCommand), SIMROB_STEER, speed, steer, 0, 0, 0, 0, 0, 0};
    return command;
}

static inline SimrobCommand simrob_turn(double speed, double turn_rate) {
    const SimrobCommand command = {sizeof(SimrobCommand), SIMROB_TURN, speed, 0, turn_rate, 0, 0, 0, 0, 0};
    return command;
}

static inline SimrobCommand simrob_move(double forward, double left, double turn_rate) {
    const SimrobCommand command = {sizeof(SimrobCommand), SIMROB_MOVE, forward, 0, turn_rate, 0, 0, 0, 0, left};
    return command;
}

static inline SimrobCommand simrob_wheels(const double* wheel_speeds, uint32_t wheel_count) {
    const SimrobCommand command = {sizeof(SimrobCommand), SIMROB_WHEELS, 0, 0, 0, wheel_count, wheel_speeds, 0, 0, 0};
    return command;
}

/* Sends a command for one actuator alone. */
static inline void simrob_actuate(SimrobContext* context, const char* name, const double* values, uint32_t count) {
    const SimrobActuation actuation = {sizeof(SimrobActuation), count, name, values};
    const SimrobActuation* const list = &actuation;
    const SimrobCommand command = {sizeof(SimrobCommand), 0, 0, 0, 0, 0, 0, 1, &list, 0};
    Send_Command(context, command);
}

/* NOLINTEND(modernize-use-nullptr) */

/* ---- The plugin. ---- */

/* What `step` returns. After either of the last two it is not called again, and the robot brakes. */
#define SIMROB_RUNNING 0
#define SIMROB_DONE 1
#define SIMROB_GAVE_UP 2

typedef struct SimrobParamSpec {
    uint32_t size;
    const char* name;
    /* "number", "integer", "length", "angle", "time", "speed", "turn_rate", "flag", "point", "points", "pose", "text",
     * "names", "places", "numbers", "table", "path" or "map". The manual says how each arrives. */
    const char* type;
    const char* default_value; /* as a user would write it, such as "25cm"; null for no value */
    const char* help;
} SimrobParamSpec;

typedef struct SimrobPlugin {
    uint32_t abi_version; /* SIMROB_ABI_VERSION; first in every version */
    uint32_t size;
    const char* summary; /* one line on what it does */
    uint32_t param_count;
    const SimrobParamSpec* const* params;
    /* Returns the controller's own state, which may be null. `create` and `destroy` themselves may be null too.
     * `destroy` follows every `create`, except one that both failed and returned null, and unless the run is killed. */
    void* (*create)(SimrobContext* context);
    int32_t (*step)(SimrobContext* context, void* state);
    void (*destroy)(void* state);
} SimrobPlugin;

#ifdef _WIN32
#define SIMROB_EXPORT __declspec(dllexport)
#else
#define SIMROB_EXPORT __attribute__((visibility("default")))
#endif

/* The one symbol that a plugin defines. No exception may leave it, or the functions that it leads to. */
SIMROB_EXPORT const SimrobPlugin* simrob_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
