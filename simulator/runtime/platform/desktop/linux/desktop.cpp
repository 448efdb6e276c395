#include "runtime/platform/desktop/desktop.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/platform/environment.hpp"

namespace simrob::host {
namespace {

/// The connection stays open: Xvfb restarts when its last client leaves, and turns the next one away meanwhile.
Display* kept_display = nullptr;

}  // namespace

const Desktop& desktop() {
    // Ogre draws only into X11 windows, also under Wayland. Into an "externalWindowHandle" it could neither multisample
    // nor resize.
    static const Desktop x11{"x11", "parentWindowHandle",
                             "Check that DISPLAY names a running X11 or XWayland server, or run with --headless; for a "
                             "screenshot without a desktop, put xvfb-run -a before the command",
                             SIMROB_OGRE_PLUGIN_DIR, "/usr/share/fonts/truetype/dejavu"};
    return x11;
}

bool connect_to_display() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return false;
    if (kept_display == nullptr) {
        kept_display = display;
    } else {
        XCloseDisplay(display);
    }
    return true;
}

double desktop_scale() {
    if (!connect_to_display()) return 1;
    constexpr double standard_dots = 96;  // to the inch
    if (const char* dots = XGetDefault(kept_display, "Xft", "dpi")) {
        return std::clamp(static_cast<double>(std::strtol(dots, nullptr, 10)) / standard_dots, 1.0, 4.0);
    }
    constexpr int fine_screen_rows = 1800;
    return XDisplayHeight(kept_display, XDefaultScreen(kept_display)) >= fine_screen_rows ? 2 : 1;
}

std::string system_handle_of(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE) return {};
    XSync(info.info.x11.display, False);  // Ogre has a connection of its own, and must find the window there
    return std::to_string(info.info.x11.window);
}

/// SDL starts xdg-open, but cannot tell whether there is one.
bool open_on_desktop(const std::filesystem::path& path) {
    return !find_program("xdg-open").empty() && SDL_OpenURL(absolute(path).c_str()) == 0;
}

bool open_in_text_editor(const std::filesystem::path& file) {
    return open_on_desktop(file);
}

}  // namespace simrob::host
