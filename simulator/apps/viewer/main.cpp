// The entry point of viewer.so.
#include "apps/viewer/viewer.hpp"

namespace simrob::host {

extern "C" const ViewerCalls simrob_viewer{display_available, show_start_screen, watch, screenshot, film};

}  // namespace simrob::host
