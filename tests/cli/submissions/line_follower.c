// A solution of the assignment line_following. Tests define EACH_STEP to give it a fault.
#include <simrob/controller.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef EACH_STEP
#define EACH_STEP
#endif

static int32_t step(SimrobContext* robot, void* state) {
    (void)state;
    Get_Sensors(robot);
    double speed = 0.09;
    double bend =
        35 * (simrob_reading(robot, "floor_right")->values[0] - simrob_reading(robot, "floor_left")->values[0]);
    EACH_STEP;
    Send_Command(robot, simrob_turn(speed, speed * bend));
    return SIMROB_RUNNING;
}

const SimrobPlugin* simrob_plugin(void) {
    static const SimrobPlugin plugin = {.abi_version = SIMROB_ABI_VERSION, .size = sizeof plugin, .step = step};
    return &plugin;
}
