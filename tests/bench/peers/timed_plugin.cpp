// Stands in for the controller whose file SIMROB_TIMED names, and prints how long its steps took.
#include <dlfcn.h>
#include <simrob/controller.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

const SimrobPlugin* timed = nullptr;
std::chrono::duration<double> spent{0};

int32_t step(SimrobContext* context, void* state) {
    const auto start = std::chrono::steady_clock::now();
    const int32_t status = timed->step(context, state);
    spent += std::chrono::steady_clock::now() - start;
    return status;
}

void destroy(void* state) {
    std::fprintf(stderr, "seconds in steps: %.9f\n", spent.count());
    timed->destroy(state);
}

}  // namespace

extern "C" const SimrobPlugin* simrob_plugin(void) {
    void* library = dlopen(std::getenv("SIMROB_TIMED"), RTLD_NOW);
    void* entry = library == nullptr ? nullptr : dlsym(library, "simrob_plugin");
    if (entry == nullptr) return nullptr;
    timed = reinterpret_cast<decltype(&simrob_plugin)>(entry)();
    static SimrobPlugin plugin = *timed;
    plugin.step = step;
    plugin.destroy = destroy;
    return &plugin;
}
