#include "viewer/window.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>

#include "model/errors.hpp"

namespace simrob::viewer {
namespace {

struct KeyBinding {
    SDL_Keycode key;
    Action action;
    bool repeats = false;  ///< while the key is held
};

constexpr std::array<KeyBinding, 15> key_bindings{{
    {SDLK_ESCAPE, Action::quit},
    {SDLK_q, Action::quit},
    {SDLK_SPACE, Action::toggle_pause},
    {SDLK_PERIOD, Action::step, true},
    {SDLK_RIGHT, Action::step, true},
    {SDLK_MINUS, Action::slower},
    {SDLK_KP_MINUS, Action::slower},
    {SDLK_PLUS, Action::faster},
    {SDLK_EQUALS, Action::faster},
    {SDLK_KP_PLUS, Action::faster},
    {SDLK_f, Action::follow},
    {SDLK_o, Action::orbit},
    {SDLK_TAB, Action::next_robot},
    {SDLK_b, Action::toggle_beams},
    {SDLK_h, Action::toggle_panel},
}};

void note_key(const SDL_KeyboardEvent& event, Input& input) {
    if ((event.keysym.mod & (KMOD_LALT | KMOD_CTRL | KMOD_GUI)) != 0) return;  // Alt-Tab is the desktop's
    const auto* binding = std::ranges::find(key_bindings, event.keysym.sym, &KeyBinding::key);
    if (binding != key_bindings.end() && (binding->repeats || event.repeat == 0)) {
        input.actions.push_back(binding->action);
    }
}

[[noreturn]] void fail_to_open(const std::string& cause) {
    throw SystemError("cannot open a window: " + cause +
                      ". Check that DISPLAY names a running X11 or XWayland server, or run with --headless; for a "
                      "screenshot without a desktop, put xvfb-run -a before the command");
}

}  // namespace

bool connect_to_display() {
    // The connection stays open: Xvfb restarts when its last client leaves, and turns the next one away meanwhile.
    static Display* kept = nullptr;
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return false;
    if (kept == nullptr) {
        kept = display;
    } else {
        XCloseDisplay(display);
    }
    return true;
}

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!connect_to_display()) fail_to_open("no display answers");
    // Ogre draws only into X11 windows, also under Wayland.
    if (SDL_VideoInit("x11") != 0) fail_to_open(SDL_GetError());
    SDL_StopTextInput();  // or an input method would swallow the keys
}

Window::Video::~Video() {
    SDL_VideoQuit();
    SDL_Quit();
}

Window::Window(const std::string& title, PixelSize size)
    : window_(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                               SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE),
              SDL_DestroyWindow) {
    if (!window_) fail_to_open(SDL_GetError());
    SDL_SetWindowMinimumSize(window_.get(), 480, 320);
}

void Window::show() {
    SDL_ShowWindow(window_.get());
}

PixelSize Window::size() const {
    PixelSize size;
    SDL_GetWindowSize(window_.get(), &size.width, &size.height);
    return size;
}

std::string Window::handle() const {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window_.get(), &info) == SDL_FALSE) fail_to_open(SDL_GetError());
    XSync(info.info.x11.display, False);  // Ogre has a connection of its own, and must find the window there
    return std::to_string(info.info.x11.window);
}

Input Window::take_input(double patience) {
    Input input;
    SDL_Event event;
    if (patience > 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(patience * 1000));
    while (SDL_PollEvent(&event) != 0) {
        input.any = true;
        note(event, input);
        // ImGui looks at the buttons once a frame, and would miss a click that begins and ends within one.
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) break;
    }
    return input;
}

void Window::note(const SDL_Event& event, Input& input) const {
    ImGuiIO& panel = ImGui::GetIO();
    switch (event.type) {
        case SDL_QUIT:
            input.actions.push_back(Action::quit);
            break;
        case SDL_KEYDOWN:
            note_key(event.key, input);
            break;
        case SDL_MOUSEMOTION:
            panel.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            if (event.motion.state != 0 && !panel.WantCaptureMouse) {
                auto& drag = (event.motion.state & SDL_BUTTON_LMASK) != 0 ? input.turn : input.pan;
                const double height = size().height;
                drag[0] += event.motion.xrel / height;
                drag[1] += event.motion.yrel / height;
            }
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            panel.MouseDown[event.button.button == SDL_BUTTON_LEFT ? 0 : 1] = event.type == SDL_MOUSEBUTTONDOWN;
            break;
        case SDL_MOUSEWHEEL:
            if (panel.WantCaptureMouse) {
                panel.MouseWheel += static_cast<float>(event.wheel.y);
            } else {
                input.wheel += event.wheel.y;
            }
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) panel.MousePos = {-FLT_MAX, -FLT_MAX};
            break;
        default:
            break;
    }
}

}  // namespace simrob::viewer
