// Calls a function that nobody defines.
#include <simrob/controller.h>

const SimrobPlugin* forgotten_helper(double);

const SimrobPlugin* simrob_plugin() {
    return forgotten_helper(1);
}
