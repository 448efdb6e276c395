/* Plain C99: drives until the front sonar reads under a metre. */
#include <simrob/controller.h>

static int32_t step(SimrobContext* context, void* state) {
    (void)state;
    if (Get_Sensors(context)->count != context->robot->sensor_count) simrob_fail(context, "a reading is missing");
    Send_Command(context, simrob_steer(1, 0));
    return simrob_range(simrob_reading(context, "front"), 0) < 1 ? SIMROB_DONE : SIMROB_RUNNING;
}

const SimrobPlugin* simrob_plugin(void) {
    static const SimrobPlugin plugin = {.abi_version = SIMROB_ABI_VERSION, .size = sizeof(SimrobPlugin), .step = step};
    return &plugin;
}
