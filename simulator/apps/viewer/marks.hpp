// All that is drawn over the scene in one frame.
#pragma once

#include "apps/viewer/presenter.hpp"

namespace simrob::host::viewer {

/// Without shadows, robots get a dark patch to stand on.
Sketch sketch_marks(Presenter& presenter, const Layout& layout, bool has_shadows);

}  // namespace simrob::host::viewer
