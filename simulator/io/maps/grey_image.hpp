// The image files that maps are drawn in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/model/errors.hpp"

namespace simrob::host {

struct GreyImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> brightness;  ///< row by row from the top
    std::vector<std::uint8_t> opacity;     ///< empty if all are opaque

    static constexpr int white = 255;
};

bool is_image_file(const std::filesystem::path& path);

/// From PNG, PBM, PGM, PPM, BMP or JPEG, whatever the file's name. Throws an InputError that blames `file`.
GreyImage decode_grey_image(std::string_view bytes, const Location& file);

}  // namespace simrob::host
