// Image files to and from pixels, in memory.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace simrob::host {

struct ImageFormat;

struct Image {
    static constexpr int channels = 4;
    static constexpr int longest_side = 8192;  ///< in pixels; graphics drivers may refuse more

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  ///< red, green, blue and alpha; the top row first

    /// Red, green and blue from 0 to 1, blended between pixels. It repeats, with (0, 0) at the bottom left corner and
    /// (1, 1) at the top right.
    std::array<double, 3> colour_at(double u, double v) const;
};

/// Nothing if the bytes are not a PNG, JPEG, BMP, TGA or GIF file, or if the image is too large.
std::optional<Image> decode_image(std::string_view file);

std::string encode_png(const Image& image);

/// A camera's reading, to look at. Depths run from yellow when near to blue when far, and are black where unknown.
Image picture_of_reading(const ImageFormat& format, std::string_view bytes);

}  // namespace simrob::host
