#include "core/physics/ode_library.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

static_assert(std::is_same_v<dReal, double>, "SimRob needs ODE in double precision");

[[noreturn]] void throw_ode_error(int /*number*/, const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    throw SystemError(std::string("the physics engine failed (ODE: ") + text.data() +
                      "); try a shorter physics.step, or less extreme masses and sizes");
}

thread_local bool has_given_up = false;

void note_ode_message(int number, const char* /*format*/, va_list /*arguments*/) {
    if (number == d_ERR_LCP) has_given_up = true;
}

}  // namespace

void start_ode() {
    thread_local bool has_started = false;
    if (std::exchange(has_started, true)) return;
    static std::once_flag started;
    std::call_once(started, [] {
        dSetDebugHandler(throw_ode_error);
        dSetErrorHandler(throw_ode_error);
        dSetMessageHandler(note_ode_message);
        dInitODE2(0);
    });
    dAllocateODEDataForThread(dAllocateMaskAll);
}

bool exact_solver_gave_up() {
    return std::exchange(has_given_up, false);
}

dContact to_ode(const SoftContact& soft) {
    dContact contact{};
    dSurfaceParameters& surface = contact.surface;
    // Without dContactApprox1 the limits of friction are forces.
    surface.mode = dContactSoftERP | dContactSoftCFM | dContactMotionN | dContactMu2 | dContactFDir1 | dContactMotion1 |
                   dContactMotion2 | dContactSlip1 | dContactSlip2 | (soft.is_hard ? dContactApprox1 : 0);
    std::tie(surface.motionN, surface.soft_cfm) = std::tie(soft.normal.speed, soft.normal.compliance);
    std::tie(surface.motion1, surface.slip1, surface.mu) =
        std::tie(soft.along.speed, soft.along.compliance, soft.along.most);
    std::tie(surface.motion2, surface.slip2, surface.mu2) =
        std::tie(soft.across.speed, soft.across.compliance, soft.across.most);
    std::ranges::copy(soft.contact.point, std::begin(contact.geom.pos));
    std::ranges::copy(soft.contact.normal, std::begin(contact.geom.normal));
    std::ranges::copy(soft.forward, std::begin(contact.fdir1));
    return contact;
}

}  // namespace simrob::host
