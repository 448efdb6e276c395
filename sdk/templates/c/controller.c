// Drives forward, and turns away from obstacles.
// Units are metres, seconds and radians. x points forward and y points left, so a positive angle turns left.
#include <simrob/controller.h>

// Returns the direction to turn: 1 for left, -1 for right, or 0 if no obstacle is in front of the robot.
static int way_out(const SimrobReadings* readings, double robot_radius) {
    int way = 0;
    double nearest = 2 * robot_radius;
    for (uint32_t i = 0; i < readings->count; ++i) {
        const SimrobReading row = simrob_level_row(readings->items[i]);  // or simrob_reading(context, "scan")
        const SimrobReading* reading = &row;
        const SimrobSensor* sensor = reading->sensor;
        if (sensor->max_range == 0) continue;  // this sensor does not measure distances
        for (uint32_t beam = 0; beam < reading->value_count; ++beam) {
            // Find the point that this beam hit, in the robot's frame. Is it in a box in front of the robot?
            const double angle = sensor->yaw + sensor->first_beam + beam * sensor->beam_step;
            const double x = sensor->x + simrob_range(reading, beam) * cos(angle);
            const double y = sensor->y + simrob_range(reading, beam) * sin(angle);
            if (x > 0.5 * robot_radius && x < nearest && fabs(y) < 1.3 * robot_radius) {
                nearest = x;
                way = y > 0 ? -1 : 1;
            }
        }
    }
    return way;
}

static int turning = 0;  // keeps its value between steps; each robot has its own copy

// SimRob calls this ten times a second.
static int32_t step(SimrobContext* context, void* state) {
    (void)state;
    const int way = way_out(Get_Sensors(context), context->robot->swing_radius);
    if (way == 0 || turning == 0) turning = way;  // keep one direction, or it gets stuck in a corner

    double speed = simrob_param(context, "speed")->numbers[0];
    if (speed > context->robot->max_speed) speed = context->robot->max_speed;
    if (context->robot->command_forms & SIMROB_STEER) {  // a car cannot turn on the spot, so it reverses
        Send_Command(context, simrob_steer(turning == 0 ? speed : -speed, -0.5 * turning));
    } else {
        Send_Command(context, simrob_turn(turning == 0 ? speed : 0, turning));
    }
    const SimrobReport report = {.size = sizeof report, .state = turning == 0 ? "driving" : "turning"};
    Send_Report(context, &report);  // the window shows this
    return SIMROB_RUNNING;
}

const SimrobPlugin* simrob_plugin(void) {
    // A parameter has a name, a type, a default and a help text. To set it, add: --param speed=0.3
    static const SimrobParamSpec speed = {sizeof speed, "speed", "speed", "0.4", "How fast it drives"};
    static const SimrobParamSpec* const params[] = {&speed};
    static const SimrobPlugin plugin = {.abi_version = SIMROB_ABI_VERSION,
                                        .size = sizeof plugin,
                                        .summary = "Avoids obstacles",
                                        .param_count = sizeof params / sizeof params[0],
                                        .params = params,
                                        .step = step};
    return &plugin;
}
