#include "apps/viewer/gamepads.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrob::host::viewer {
namespace {

/// From -1 to 1, and 0 around the middle, where a stick that is let go comes to rest.
double deflection(SDL_GameController* pad, SDL_GameControllerAxis axis) {
    constexpr double dead_zone = 0.15;
    const double raw = SDL_GameControllerGetAxis(pad, axis) / 32767.0;
    return std::copysign(std::clamp((std::abs(raw) - dead_zone) / (1 - dead_zone), 0.0, 1.0), raw);
}

}  // namespace

std::array<double, 2> Gamepads::stick() {
    // Looking for devices can take a while, so it waits until one is wanted.
    if (!std::exchange(has_started_, true)) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        SDL_GameController* pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        if (pad == nullptr) pad = SDL_GameControllerOpen(device);  // SDL closes it at the end
        if (pad == nullptr) continue;
        const double forwards = deflection(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                                deflection(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) -
                                deflection(pad, SDL_CONTROLLER_AXIS_LEFTY);
        const double left = -deflection(pad, SDL_CONTROLLER_AXIS_LEFTX);
        if (forwards != 0 || left != 0) return {std::clamp(forwards, -1.0, 1.0), left};
    }
    return {};
}

}  // namespace simrob::host::viewer
