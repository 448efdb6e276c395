/* Built for an interface of the future. */
#include <simrob/controller.h>

const SimrobPlugin* simrob_plugin(void) {
    static const SimrobPlugin plugin = {.abi_version = 99};
    return &plugin;
}
