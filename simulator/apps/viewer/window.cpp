#include "apps/viewer/window.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <chrono>
#include <cstdlib>

#include "core/model/units.hpp"
#include "core/model/value.hpp"
#include "runtime/platform/desktop/desktop.hpp"

namespace simrob::host::viewer {
namespace {

/// Those that a text field needs.
constexpr auto editing_keys =
    std::to_array<std::pair<SDL_Keycode, decltype(ImGuiKey_Tab)>>({{SDLK_TAB, ImGuiKey_Tab},
                                                                   {SDLK_LEFT, ImGuiKey_LeftArrow},
                                                                   {SDLK_RIGHT, ImGuiKey_RightArrow},
                                                                   {SDLK_HOME, ImGuiKey_Home},
                                                                   {SDLK_END, ImGuiKey_End},
                                                                   {SDLK_DELETE, ImGuiKey_Delete},
                                                                   {SDLK_BACKSPACE, ImGuiKey_Backspace},
                                                                   {SDLK_RETURN, ImGuiKey_Enter},
                                                                   {SDLK_KP_ENTER, ImGuiKey_Enter},
                                                                   {SDLK_ESCAPE, ImGuiKey_Escape},
                                                                   {SDLK_a, ImGuiKey_A},
                                                                   {SDLK_c, ImGuiKey_C},
                                                                   {SDLK_v, ImGuiKey_V},
                                                                   {SDLK_x, ImGuiKey_X},
                                                                   {SDLK_z, ImGuiKey_Z}});

void tell_panels(const SDL_KeyboardEvent& event) {
    ImGuiIO& panels = ImGui::GetIO();
    const bool is_down = event.type == SDL_KEYDOWN && panels.WantTextInput;
    const bool has_control = (event.keysym.mod & KMOD_CTRL) != 0;
    const auto* known =
        std::ranges::find_if(editing_keys, [&](const auto& key) { return key.first == event.keysym.sym; });
#if IMGUI_VERSION_NUM < 18700
    panels.KeyCtrl = has_control;
    panels.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
    if (known == editing_keys.end()) return;
    panels.KeyMap[known->second] = known->second;
    panels.KeysDown[known->second] = is_down;
#else
    panels.AddKeyEvent(ImGuiMod_Ctrl, has_control);
    panels.AddKeyEvent(ImGuiMod_Shift, (event.keysym.mod & KMOD_SHIFT) != 0);
    if (known != editing_keys.end()) panels.AddKeyEvent(known->second, is_down);
#endif
}

void note_key(const SDL_KeyboardEvent& event, Input& input) {
    tell_panels(event);
    if (event.type != SDL_KEYDOWN || ImGui::GetIO().WantTextInput) return;
    if ((event.keysym.mod & (KMOD_LALT | KMOD_GUI)) != 0) return;  // Alt-Tab is the desktop's
    const std::string_view name = SDL_GetKeyName(event.keysym.sym);
    const bool has_control = (event.keysym.mod & KMOD_CTRL) != 0;
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.key != name || shortcut.with_control != has_control) continue;
        if (shortcut.repeats() || event.repeat == 0) input.actions.push_back(shortcut.action);
    }
}

/// Returns whether the frame should end here: ImGui looks at buttons and keys once a frame, and would miss a press that
/// begins and ends within one.
bool note_event(const SDL_Event& event, Input& input) {
    ImGuiIO& panels = ImGui::GetIO();
    switch (event.type) {
        case SDL_QUIT:
            input.actions.push_back(Action::quit);
            return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            note_key(event.key, input);
            return panels.WantTextInput || !input.actions.empty();
        case SDL_TEXTINPUT:
            panels.AddInputCharactersUTF8(event.text.text);
            return false;
        case SDL_MOUSEMOTION:
            panels.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            if (event.motion.state != 0) {
                auto& drag = (event.motion.state & SDL_BUTTON_LMASK) != 0 ? input.left_drag : input.other_drag;
                drag[0] += event.motion.x - input.pointer[0];
                drag[1] += event.motion.y - input.pointer[1];
            }
            input.pointer = {static_cast<double>(event.motion.x), static_cast<double>(event.motion.y)};
            return false;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == SDL_BUTTON_RIGHT)
                input.right = event.type == SDL_MOUSEBUTTONDOWN ? Input::Button::pressed : Input::Button::released;
            if (event.button.button != SDL_BUTTON_LEFT) return input.right != Input::Button::none;
            panels.MouseDown[0] = event.type == SDL_MOUSEBUTTONDOWN;
            input.left = panels.MouseDown[0] ? Input::Button::pressed : Input::Button::released;
            return true;
        case SDL_DROPFILE:
            if (input.dropped_file.empty()) input.dropped_file = event.drop.file;
            SDL_free(event.drop.file);
            return false;
        case SDL_MOUSEWHEEL:
            panels.MouseWheel += static_cast<float>(event.wheel.y);
            input.wheel += event.wheel.y;
            return false;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !panels.MouseDown[0])
                panels.MousePos = {-FLT_MAX, -FLT_MAX};
            return false;
        default:
            return false;
    }
}

/// ImGui's own clipboard is not the desktop's.
void share_clipboard() {
    ImGuiIO& panels = ImGui::GetIO();
    panels.SetClipboardTextFn = [](void* /*unused*/, const char* text) { SDL_SetClipboardText(text); };
    panels.GetClipboardTextFn = [](void* /*unused*/) -> const char* {
        static std::unique_ptr<char, decltype(&SDL_free)> text(nullptr, SDL_free);
        text.reset(SDL_GetClipboardText());
        return text.get();
    };
}

struct Placement {
    int screen = 0;
    std::optional<PixelSize> size;
    bool is_maximised = false;
};

/// The start screen and each run have a window of their own, which opens as the user left the last.
Placement last_placement;

SDL_Window* create_window(const std::string& title, PixelSize usual_size) {
    const auto& [screen, chosen_size, is_maximised] = last_placement;
    PixelSize size = chosen_size.value_or(usual_size);
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(screen, &room) == 0) {
        size = {std::min(size.width, room.w), std::min(size.height, room.h)};
    }
    const auto centred = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(screen));
    return SDL_CreateWindow(title.c_str(), centred, centred, size.width, size.height,
                            SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | (is_maximised ? SDL_WINDOW_MAXIMIZED : 0));
}

[[noreturn]] void fail_to_open(const std::string& cause) {
    throw SystemError("cannot open a window: " + cause + ". " + desktop().remedy);
}

}  // namespace

double display_scale() {
    constexpr const char* variable = "SIMROB_SCALE";
    if (const char* typed = std::getenv(variable); typed != nullptr && *typed != '\0') {
        return rule::number.between(0.5, 4).read(Value::scalar(typed, Location::in_option(variable)));
    }
    return desktop_scale();
}

PixelSize usual_window_size(double scale) {
    return {static_cast<int>(standard_size.width * scale), static_cast<int>(standard_size.height * scale)};
}

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void log_frame(double time, double resolution) {
    if (std::getenv("SIMROB_LOG_FRAMES") != nullptr)
        fmt::print(stderr, "frame: {:.4f} {:.3f} {:.1f}\n", seconds_now(), time, resolution);
}

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!connect_to_display()) fail_to_open("no display answers");
    if (SDL_VideoInit(desktop().video_driver) != 0) fail_to_open(SDL_GetError());
}

Window::Video::~Video() {
    SDL_VideoQuit();
    SDL_Quit();
}

Window::Window(const std::string& title, PixelSize size) : window_(create_window(title, size), SDL_DestroyWindow) {
    if (!window_) fail_to_open(SDL_GetError());
    SDL_SetWindowMinimumSize(window_.get(), 640, 400);
}

Window::~Window() {
    const Uint32 flags = SDL_GetWindowFlags(window_.get());
    if ((flags & SDL_WINDOW_SHOWN) == 0) return;
    last_placement.screen = std::max(SDL_GetWindowDisplayIndex(window_.get()), 0);
    last_placement.is_maximised = (flags & SDL_WINDOW_MAXIMIZED) != 0;
    if (!last_placement.is_maximised) last_placement.size = size();
}

void Window::show() {
    SDL_ShowWindow(window_.get());
    SDL_RaiseWindow(window_.get());  // which gives it the keyboard
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

PixelSize Window::size() const {
    PixelSize size;
    SDL_GetWindowSize(window_.get(), &size.width, &size.height);
    return size;
}

std::string Window::handle() const {
    std::string handle = system_handle_of(window_.get());
    if (handle.empty()) fail_to_open(SDL_GetError());
    return handle;
}

Input Window::take_input(double patience) {
    share_clipboard();  // each renderer has an ImGui of its own
    // Only for a text field, or an input method would swallow the keys.
    if (const bool is_typing = ImGui::GetIO().WantTextInput; is_typing != (SDL_IsTextInputActive() == SDL_TRUE)) {
        is_typing ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    Input input{.pointer = pointer_};
    if (patience > 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(patience * 1000));
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        input.any = true;
        if (note_event(event, input)) break;
    }
    pointer_ = input.pointer;
    return input;
}

std::array<double, 2> Window::stick() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto either = [&](SDL_Scancode letter, SDL_Scancode arrow) {
        return held[letter] != 0 || held[arrow] != 0 ? 1.0 : 0.0;
    };
    const std::array<double, 2> keys{
        either(SDL_SCANCODE_W, SDL_SCANCODE_UP) - either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
        either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT) - either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT)};
    const bool is_typing = ImGui::GetIO().WantTextInput || (SDL_GetModState() & KMOD_CTRL) != 0;
    return is_typing || keys == std::array<double, 2>{} ? gamepads_.stick() : keys;
}

}  // namespace simrob::host::viewer
