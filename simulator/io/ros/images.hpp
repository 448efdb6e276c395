// An image from a camera's driver, as a reading.
#pragma once

#include "core/model/signals.hpp"
#include "io/ros/messages.hpp"

namespace simrob::host::ros {

bool is_depth_image(const Image& image);

/// In the wanted format, and scaled to its size. Throws BadMessage if it is of another kind or shape.
std::string convert_image(const Image& image, const ImageFormat& wanted);

}  // namespace simrob::host::ros
