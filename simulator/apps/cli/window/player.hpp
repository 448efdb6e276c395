// Plays a run or a recording: in a window, for a screenshot or a video, or headless.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "apps/viewer/workbench.hpp"
#include "tools/cameras/framing.hpp"

namespace simrob::host {

class PlaybackSource;
class StartMenu;

struct PlayOptions {
    bool headless = false;
    std::string screenshot;
    std::string video;
    std::string camera;
    std::string view;
    bool hides_panels = false;
    std::string size;
    std::string speed;

    void add_to(std::vector<Option>& options);
    /// Throws if a value is wrong, or a picture could not be written.
    void check() const;
    Framing framing() const;

    /// "--screenshot", "--video", or "" if neither is given.
    std::string picture_option() const;
    bool opens_window() const;
};

/// Whether there is a display, and this SimRob has its window.
bool can_draw();
/// False if it is to be headless: because that was asked, or for want of a display, which it then says.
bool wants_graphics(const PlayOptions& options, const Console& console);
/// Call only if that is true.
Departure draw(PlaybackSource& source, const PlayOptions& options, const Console& console);

// As the viewer's `watch` and `show_start_screen`.
Departure watch_in_window(PlaybackSource& source, const Framing& framing, const Console& console);
bool choose_on_start_screen(StartMenu& menu);

}  // namespace simrob::host
