/* Drives up to a wall and stops, through every function of the first release's host. */
#include <simrob/controller.h>
#include <stdlib.h>

static void* create(SimrobContext* context) {
    double* gap = malloc(sizeof *gap);
    if (gap == NULL) simrob_fail(context, "out of memory");
    if (gap != NULL) *gap = simrob_param(context, "gap")->numbers[0];
    return gap;
}

static int32_t step(SimrobContext* context, void* state) {
    if (Get_Sensors(context)->count != context->robot->sensor_count) simrob_fail(context, "a reading is missing");
    const SimrobReading* scan = simrob_reading(context, "scan");
    const double ahead = simrob_range(scan, scan->value_count / 2);
    const int arrived = ahead < *(const double*)state;
    Send_Command(context, simrob_turn(0.4, 0));

    const SimrobNamedValue value = {sizeof value, "ahead", ahead};
    const SimrobNamedValue* const values[] = {&value};
    const double point[] = {ahead, 0, 0};
    const SimrobDrawing drawing = {sizeof drawing, 1, "wall", "points", point};
    const SimrobDrawing* const drawings[] = {&drawing};
    const SimrobReport report = {sizeof report, arrived ? "arrived" : "driving", 1, 1, values, drawings};
    Send_Report(context, &report);
    return arrived ? SIMROB_DONE : SIMROB_RUNNING;
}

const SimrobPlugin* simrob_plugin(void) {
    static const SimrobParamSpec gap = {sizeof gap, "gap", "length", "2", "Where to stop"};
    static const SimrobParamSpec* const params[] = {&gap};
    static const SimrobPlugin plugin = {
        SIMROB_ABI_VERSION, sizeof plugin, "Stops at a wall", 1, params, create, step, free};
    return &plugin;
}
