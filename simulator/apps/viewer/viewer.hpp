// The start screen, and the three ways to draw a source. Each throws SystemError if there are no graphics.
#pragma once

#include <functional>
#include <string_view>

#include "apps/viewer/playback_source.hpp"
#include "apps/viewer/start_menu.hpp"
#include "apps/viewer/workbench.hpp"
#include "io/files/file_source.hpp"
#include "tools/cameras/framing.hpp"

namespace simrob::host {

/// Whether a window can be opened here. Quick and silent.
bool display_available();

/// Until the user has had the menu open something, which gives true, or has closed the window.
bool show_start_screen(StartMenu& menu, const std::function<bool()>& is_interrupted);

/// Plays the run in a window until the user closes it.
Departure watch(PlaybackSource& source, FileSource& files, const Framing& framing, const Visit& visit);

/// Runs to the end at full speed, and returns the last frame as the bytes of a PNG file.
std::string screenshot(PlaybackSource& source, FileSource& files, bool hide_window, const Framing& framing = {});

/// Runs to the end, and gives `take` a frame for each `frame_time` of watching, however long they take to draw.
/// A frame is red, green, blue and alpha, with the top row first.
void film(PlaybackSource& source, FileSource& files, const Framing& framing, double frame_time,
          const std::function<void(std::string_view pixels)>& take);

/// What viewer.so exports, as `simrob_viewer`.
struct ViewerCalls {
    decltype(&host::display_available) display_available;
    decltype(&host::show_start_screen) show_start_screen;
    decltype(&host::watch) watch;
    decltype(&host::screenshot) screenshot;
    decltype(&host::film) film;
};

}  // namespace simrob::host
