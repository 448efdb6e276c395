#include "io/ros/images.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "io/ros/cdr.hpp"

namespace simrob::host::ros {
namespace {

struct Encoding {
    std::string_view name;
    std::size_t pixel_size;               ///< bytes
    std::array<std::size_t, 3> places{};  ///< of red, green and blue
    bool is_depth = false;
};

constexpr auto encodings = std::to_array<Encoding>({{"rgb8", 3, {0, 1, 2}},
                                                    {"bgr8", 3, {2, 1, 0}},
                                                    {"rgba8", 4, {0, 1, 2}},
                                                    {"bgra8", 4, {2, 1, 0}},
                                                    {"mono8", 1},
                                                    {"16UC1", 2, {}, true},
                                                    {"32FC1", 4, {}, true}});

const Encoding& checked_encoding(const Image& image, const ImageFormat& wanted) {
    const auto* encoding = std::ranges::find(encodings, image.encoding, &Encoding::name);
    if (encoding == encodings.end() || encoding->is_depth != wanted.is_float) {
        throw BadMessage(fmt::format("its images are {:?}; have the driver send {}", image.encoding,
                                     wanted.is_float ? "16UC1 or 32FC1" : "rgb8, bgr8, rgba8, bgra8 or mono8"));
    }
    if (image.width == 0 || image.height == 0 || image.step < image.width * encoding->pixel_size ||
        image.data.size() < std::size_t{image.step} * image.height)
        throw BadMessage("an image has fewer bytes than its size says; check its driver");
    const double shape = static_cast<double>(wanted.width) / static_cast<double>(wanted.height);
    if (std::abs(image.width / shape / image.height - 1) > 0.02) {
        throw BadMessage(fmt::format(
            "its images are {} x {}, and the robot file says {} x {}; put the images' size in the robot file",
            image.width, image.height, wanted.width, wanted.height));
    }
    return *encoding;
}

/// REP 118: whole numbers are millimetres, and 0 is invalid.
float depth_of(const std::uint8_t* pixel, std::size_t size, bool is_big_endian) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) {
        bits = bits << 8U | pixel[is_big_endian ? i : size - 1 - i];
    }
    return bits == 0 ? NAN : size == 2 ? static_cast<float>(bits) / 1000 : std::bit_cast<float>(bits);
}

}  // namespace

bool is_depth_image(const Image& image) {
    const auto* encoding = std::ranges::find(encodings, image.encoding, &Encoding::name);
    return encoding != encodings.end() && encoding->is_depth;
}

std::string convert_image(const Image& image, const ImageFormat& wanted) {
    const Encoding& encoding = checked_encoding(image, wanted);
    const auto pixel = [&](std::size_t x, std::size_t y) {
        return &image.data[y * image.step + x * encoding.pixel_size];
    };
    const auto span_of = [](std::size_t index, std::size_t from, std::size_t to) {
        return std::pair(index * from / to, std::max((index + 1) * from / to, index * from / to + 1));
    };
    std::string bytes;
    bytes.reserve(wanted.byte_count());
    for (std::size_t i = 0; i < wanted.width * wanted.height; ++i) {
        const auto [left, right] = span_of(i % wanted.width, image.width, wanted.width);
        const auto [top, bottom] = span_of(i / wanted.width, image.height, wanted.height);
        if (wanted.is_float) {  // a mean of depths would put something between a near thing and a far one
            const float depth =
                depth_of(pixel((left + right) / 2, (top + bottom) / 2), encoding.pixel_size, image.is_bigendian != 0);
            bytes.append(reinterpret_cast<const char*>(&depth), sizeof depth);
            continue;
        }
        const std::size_t count = (right - left) * (bottom - top);
        for (std::size_t channel = 0; channel < wanted.channels; ++channel) {
            std::size_t sum = count / 2;
            for (std::size_t k = 0; k < count; ++k) {
                sum += pixel(left + k % (right - left), top + k / (right - left))[encoding.places.at(channel % 3)];
            }
            bytes += static_cast<char>(sum / count);
        }
    }
    return bytes;
}

}  // namespace simrob::host::ros
