// The desktop window and its input, through SDL.
#pragma once

#include <memory>
#include <string>

#include "apps/viewer/gamepads.hpp"
#include "apps/viewer/input.hpp"
#include "tools/cameras/framing.hpp"

struct SDL_Window;

namespace simrob::host::viewer {

/// The factor on every size that suits the screen, or that SIMROB_SCALE gives.
double display_scale();

PixelSize usual_window_size(double scale);

/// By a clock that only goes forward.
double seconds_now();

/// With SIMROB_LOG_FRAMES, for benchmarks and tests. `time` is the simulation's.
void log_frame(double time, double resolution);

class Window {
public:
    /// Hidden at first, and no larger than the screen. Throws SystemError.
    Window(const std::string& title, PixelSize size);
    ~Window();

    void show();
    void set_title(const std::string& title);
    PixelSize size() const;
    /// Its X11 id, as Ogre wants it.
    std::string handle() const;

    /// Sleeps up to `patience` seconds for something to happen. Also tells ImGui about the pointer and the keys.
    Input take_input(double patience);
    /// Forwards and to the left, each from -1 to 1; from the keys that are held, or else a gamepad.
    std::array<double, 2> stick();

private:
    struct Video {
        Video();
        ~Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
    };

    Video video_;
    Gamepads gamepads_;
    std::array<double, 2> pointer_{};
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
};

}  // namespace simrob::host::viewer
