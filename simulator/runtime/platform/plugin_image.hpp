// The bytes of a plugin file, made ready to load.
#pragma once

#include <string>

namespace simrob::host {

/// Throws ControllerError unless the bytes are a whole shared library.
/// The system's loader would crash on a file that is cut short, as one still being written is.
void check_image(const std::string& image);

/// The first library that it links to whose name starts with `prefix`, or "".
std::string needed_library(const std::string& image, std::string_view prefix);

/// GCC marks static variables in inline functions and templates as unique in the process. That would share them
/// between robots and episodes, and keep old code loaded. This makes them ordinary. `image` must be whole.
void privatise_unique_symbols(std::string& image);

}  // namespace simrob::host
