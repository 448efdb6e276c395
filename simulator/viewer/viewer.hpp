// The three ways to draw a show. Each throws SystemError if there are no graphics.
#pragma once

#include <functional>
#include <string_view>

#include "model/file_source.hpp"
#include "viewer/framing.hpp"
#include "viewer/show.hpp"

namespace simrob {

/// Whether a window can be opened here. Quick and silent.
bool display_available();

/// Plays the run in a window until the user closes it.
void watch(Show& show, FileSource& files, const Framing& framing = {});

/// Runs to the end at full speed, and returns the last frame as the bytes of a PNG file.
std::string photograph(Show& show, FileSource& files, bool hide_window, const Framing& framing = {});

/// Runs to the end, and gives `take` a frame for each `frame_time` of watching, however long they take to draw.
/// A frame is red, green, blue and alpha, with the top row first.
void film(Show& show, FileSource& files, const Framing& framing, double frame_time,
          const std::function<void(std::string_view pixels)>& take);

}  // namespace simrob
