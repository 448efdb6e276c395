// Image files to and from pixels, in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace simrob::viewer {

struct Image {
    static constexpr int channels = 4;
    static constexpr int longest_side = 8192;  ///< in pixels; graphics drivers may refuse more

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  ///< red, green, blue and alpha; the top row first
};

/// Nothing if the bytes are not a PNG, JPEG, BMP, TGA or GIF file, or if the image is too large.
std::optional<Image> decode_image(std::string_view file);

std::string encode_png(const Image& image);

}  // namespace simrob::viewer
