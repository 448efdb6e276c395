// The window's Video button.
#pragma once

#include "apps/viewer/render_window.hpp"

namespace simrob::host::viewer {

/// Films from the earliest moment that has been kept to the end of the run, or until the user presses a key or clicks.
/// The presenter's notice then says how it went.
void save_film(RenderWindow& render_window, Presenter& presenter, const std::string& file);

}  // namespace simrob::host::viewer
