#include "core/model/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include "core/model/signals.hpp"

namespace simrob::host {

std::array<double, 3> Image::colour_at(double u, double v) const {
    const auto in_pixels = [](double share, int count) {
        return (std::isfinite(share) ? share - std::floor(share) + 1 : 1) * count - 0.5;
    };
    const double x = in_pixels(u, width);
    const double y = in_pixels(-v, height);
    std::array<double, 3> colour{};
    for (const double row : {std::floor(y), std::floor(y) + 1}) {
        for (const double column : {std::floor(x), std::floor(x) + 1}) {
            const double weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row)) / 255;
            const std::size_t pixel =
                static_cast<std::size_t>(row) % height * width + static_cast<std::size_t>(column) % width;
            for (std::size_t channel = 0; channel < colour.size(); ++channel) {
                colour[channel] += weight * pixels[channels * pixel + channel];
            }
        }
    }
    return colour;
}

std::optional<Image> decode_image(std::string_view file) {
    if (!std::in_range<int>(file.size())) return std::nullopt;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int size = static_cast<int>(file.size());
    Image image;
    int channels_in_file = 0;
    if (stbi_info_from_memory(bytes, size, &image.width, &image.height, &channels_in_file) == 0 ||
        std::max(image.width, image.height) > Image::longest_side) {
        return std::nullopt;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, size, &image.width, &image.height, &channels_in_file, Image::channels),
        stbi_image_free);
    if (!pixels || image.width <= 0 || image.height <= 0) return std::nullopt;
    image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{Image::channels} * image.width * image.height);
    return image;
}

std::string encode_png(const Image& image) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &file, image.width, image.height, Image::channels, image.pixels.data(), 0) ==
        0) {
        throw std::bad_alloc();  // its only way to fail
    }
    return file;
}

Image picture_of_reading(const ImageFormat& format, std::string_view bytes) {
    Image image{static_cast<int>(format.width), static_cast<int>(format.height)};
    image.pixels.reserve(Image::channels * format.width * format.height);
    const std::size_t stride = format.byte_count() / (format.width * format.height);
    for (std::size_t start = 0; start + stride <= bytes.size(); start += stride) {
        std::array<std::uint8_t, Image::channels> pixel{0, 0, 0, UINT8_MAX};
        float depth = NAN;
        if (format.is_float) std::memcpy(&depth, &bytes[start], sizeof depth);
        if (std::isfinite(depth)) {
            const float far = std::max(depth, 0.0F) / (std::max(depth, 0.0F) + 2);  // a half at 2 m
            pixel = {static_cast<std::uint8_t>(255 * (1 - far) * (1 - far)),
                     static_cast<std::uint8_t>(255 * (1 - far * far)), static_cast<std::uint8_t>(60 + 160 * far),
                     UINT8_MAX};
        }
        for (std::size_t channel = 0; channel < 3 && !format.is_float; ++channel) {
            pixel.at(channel) = bytes[start + std::min(channel, stride - 1)];
        }
        image.pixels.insert(image.pixels.end(), pixel.begin(), pixel.end());
    }
    return image;
}

}  // namespace simrob::host
