#include "runtime/platform/desktop/desktop.hpp"

#include <SDL_syswm.h>
#include <shellapi.h>

#include <algorithm>

#include "runtime/platform/installation.hpp"

namespace simrob::host {
namespace {

bool ask_shell(const wchar_t* verb, const std::wstring& file, const std::wstring& arguments = {}) {
    constexpr std::intptr_t last_error_code = 32;
    return reinterpret_cast<std::intptr_t>(
               ShellExecuteW(nullptr, verb, file.c_str(), arguments.c_str(), nullptr, SW_SHOWNORMAL)) > last_error_code;
}

}  // namespace

const Desktop& desktop() {
    // A window of Ogre's own inside ours would take the mouse's messages.
    static const Desktop windows{"windows", "externalWindowHandle", "Run with --headless",
                                 installation_prefix() / "bin", installation_prefix() / "share/simrob/fonts"};
    return windows;
}

/// A service or a remote shell has a desktop that nobody sees. Wine may have none at all.
bool connect_to_display() {
    USEROBJECTFLAGS station{};
    GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, nullptr);
    HWND trial = CreateWindowExW(0, L"STATIC", L"", 0, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    return trial != nullptr && DestroyWindow(trial) != 0 && (station.dwFlags & WSF_VISIBLE) != 0;
}

double desktop_scale() {
    constexpr double standard_dots = 96;  // to the inch
    HDC screen = GetDC(nullptr);
    const int dots = GetDeviceCaps(screen, LOGPIXELSX);
    ReleaseDC(nullptr, screen);
    return std::clamp(dots / standard_dots, 1.0, 4.0);
}

std::string system_handle_of(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE) return {};
    return std::to_string(reinterpret_cast<std::uintptr_t>(info.info.win.window));
}

bool open_on_desktop(const std::filesystem::path& path) {
    return ask_shell(L"open", absolute(path).make_preferred().native());
}

/// To "open" a Python file would run it.
bool open_in_text_editor(const std::filesystem::path& file) {
    const std::wstring name = absolute(file).make_preferred().native();
    return ask_shell(L"edit", name) || ask_shell(L"open", L"notepad.exe", L'"' + name + L'"');
}

}  // namespace simrob::host
