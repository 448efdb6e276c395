// The bytes of a plugin file, made ready to load.
#pragma once

#include <string>

namespace simrob {

/// Why these bytes cannot be a plugin for this machine, with the remedy; "" if they can.
/// The system's loader would crash on a file that is cut short, as one still being written is.
std::string find_image_fault(const std::string& image);

/// GCC marks static variables in inline functions and templates as unique in the process. That would share them
/// between robots and episodes, and keep old code loaded. This makes them ordinary. `image` must have no fault.
void privatise_unique_symbols(std::string& image);

}  // namespace simrob
