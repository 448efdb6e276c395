#include "runtime/platform/desktop/desktop.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include "runtime/platform/child_process.hpp"
#include "runtime/platform/installation.hpp"

namespace simrob::host {

const Desktop& desktop() {
    static const Desktop cocoa{"cocoa", "externalWindowHandle", "Run with --headless",
                               installation_prefix() / "lib/OGRE", installation_prefix() / "share/simrob/fonts"};
    return cocoa;
}

bool connect_to_display() {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return true;
}

/// The system scales a window itself.
double desktop_scale() {
    return 1;
}

std::string system_handle_of(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE) return {};
    return std::to_string(reinterpret_cast<std::uintptr_t>(info.info.cocoa.window));
}

bool open_on_desktop(const std::filesystem::path& path) {
    return output_of({{"open", absolute(path).string()}}, /*seconds=*/10).has_value();
}

bool open_in_text_editor(const std::filesystem::path& file) {
    return output_of({{"open", "-t", absolute(file).string()}}, /*seconds=*/10).has_value();
}

}  // namespace simrob::host
