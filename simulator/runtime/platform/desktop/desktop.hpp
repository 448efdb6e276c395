// What the window needs to know of the desktop. Only the viewer links it.
#pragma once

#include <filesystem>
#include <string>

struct SDL_Window;

namespace simrob::host {

struct Desktop {
    const char* video_driver;   ///< SDL's
    const char* handle_option;  ///< by which Ogre is given the window
    const char* remedy;         ///< for a window that does not open
    std::filesystem::path ogre_plugins;
    std::filesystem::path fonts;  ///< DejaVu
};

const Desktop& desktop();

/// Whether there is one.
bool connect_to_display();

/// How much larger than usual the user wants things drawn.
double desktop_scale();

/// As Ogre takes it. Empty if SDL cannot tell.
std::string system_handle_of(SDL_Window* window);

/// With the program that the user has for its kind, which may outlive this one. A folder opens in the file manager.
/// False if no program could be asked.
bool open_on_desktop(const std::filesystem::path& path);
/// The same for a text that is to be edited, and must not be run.
bool open_in_text_editor(const std::filesystem::path& file);

}  // namespace simrob::host
