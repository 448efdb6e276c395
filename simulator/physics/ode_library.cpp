#include "physics/ode_library.hpp"

#include <array>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>

#include "model/errors.hpp"

namespace simrob {
namespace {

static_assert(std::is_same_v<dReal, double>, "SimRob needs ODE in double precision");

[[noreturn]] void throw_ode_error(int /*number*/, const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    throw SystemError(std::string("the physics broke down (ODE: ") + text.data() +
                      "); try a shorter physics.step, or less extreme masses and sizes");
}

/// ODE complains of each contact set that it cannot solve exactly, and then carries on with a good approximation.
void ignore_ode_message(int /*number*/, const char* /*format*/, va_list /*arguments*/) {}

}  // namespace

void start_ode() {
    thread_local bool has_started = false;
    if (std::exchange(has_started, true)) return;
    static std::once_flag started;
    std::call_once(started, [] {
        dSetDebugHandler(throw_ode_error);
        dSetErrorHandler(throw_ode_error);
        dSetMessageHandler(ignore_ode_message);
        dInitODE2(0);
    });
    dAllocateODEDataForThread(dAllocateMaskAll);
}

}  // namespace simrob
