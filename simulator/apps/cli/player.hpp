// Plays a run or a recording: in a window, for a screenshot or a video, or headless.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "apps/viewer/viewer.hpp"

namespace simrob::host {

struct PlayOptions {
    bool headless = false;
    std::string screenshot;
    std::string video;
    std::string camera;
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

/// Returns false, having done nothing, if it is to be headless: because that was asked, or for want of a display.
bool play_with_graphics(PlaybackSource& source, const PlayOptions& options, const Console& console);

}  // namespace simrob::host
