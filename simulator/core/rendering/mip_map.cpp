#include "core/rendering/mip_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace simrob::host {
namespace {

/// In the compiler's own vectors, which convert all four bytes at once. Eigen would take them one by one.
inline Rgb texel_of(const Image& image, int column, int row) {
    using Bytes = std::uint8_t __attribute__((vector_size(4)));
    using Words = std::uint16_t __attribute__((vector_size(8)));
    using Integers = std::int32_t __attribute__((vector_size(16)));
    using Floats = float __attribute__((vector_size(16)));
    Bytes bytes;
    std::memcpy(&bytes, &image.pixels[Image::channels * (static_cast<std::size_t>(row) * image.width + column)], 4);
    const Floats levels =
        __builtin_convertvector(__builtin_convertvector(__builtin_convertvector(bytes, Words), Integers), Floats);
    return Rgb(std::bit_cast<std::array<float, 4>>(levels).data());
}

/// Half as wide, and with rows and columns swapped. A texel is the mean of just what it covers, so an odd width shifts
/// nothing.
Image halved_and_swapped(const Image& image) {
    Image result{image.height, (image.width + 1) / 2};
    result.pixels.reserve(std::size_t{Image::channels} * result.width * result.height);
    const double span = static_cast<double>(image.width) / result.height;
    for (int column = 0; column < result.height; ++column) {
        const double from = column * span;
        const double to = std::min<double>(from + span, image.width);
        for (int row = 0; row < image.height; ++row) {
            Rgb sum = Rgb::Constant(0.5F);
            for (int old = static_cast<int>(from); old < to; ++old) {
                const double share = (std::min<double>(old + 1, to) - std::max<double>(old, from)) / span;
                sum += static_cast<float>(share) * texel_of(image, old, row);
            }
            for (const float value : sum) {
                result.pixels.push_back(static_cast<std::uint8_t>(std::min(value, 255.0F)));
            }
        }
    }
    return result;
}

/// `across` and `down` are from 0 to 1.
Rgb blended(const Image& image, float across, float down) {
    const float x = across * static_cast<float>(image.width) + 0.5F;
    const float y = down * static_cast<float>(image.height) + 0.5F;
    const int after = static_cast<int>(x);
    const int below = static_cast<int>(y);
    const int left = (after > 0 ? after : image.width) - 1;
    const int top = (below > 0 ? below : image.height) - 1;
    const int right = after < image.width ? after : 0;
    const int bottom = below < image.height ? below : 0;
    const auto along = [&, share = x - static_cast<float>(after)](int row) -> Rgb {
        const Rgb first = texel_of(image, left, row);
        return first + share * (texel_of(image, right, row) - first);
    };
    const Rgb upper = along(top);
    return upper + (y - static_cast<float>(below)) * (along(bottom) - upper);
}

float wrapped(float share) {
    if (!(std::abs(share) < 1e6F)) return 0;
    const float rest = share - static_cast<float>(static_cast<int>(share));
    return rest < 0 ? rest + 1 : rest;
}

}  // namespace

MipMap::MipMap(const Image& image)
    : levels_{image}, texels_across_(std::sqrt(static_cast<float>(image.width) * static_cast<float>(image.height))) {
    while (std::max(levels_.back().width, levels_.back().height) > 1) {
        levels_.push_back(halved_and_swapped(halved_and_swapped(levels_.back())));
    }
}

Rgb MipMap::colour_at(float u, float v, float blur) const {
    const float across = wrapped(u);
    const float down = wrapped(-v);
    // A float's exponent is the level, and its mantissa the way from there to the next.
    const float texels = blur * texels_across_;
    const auto bits = std::bit_cast<std::uint32_t>(texels > 1 ? texels : 1.0F);
    const std::size_t level = std::min<std::size_t>((bits >> 23U) - 127, levels_.size() - 1);
    // Two levels are mixed only in the middle third of the way, which saves time and hardly shows.
    const float share = level + 1 < levels_.size() ? 3 * static_cast<float>(bits & 0x7FFFFFU) / 0x800000 - 1 : 0;
    Rgb colour = blended(levels_[level + (share >= 1 ? 1 : 0)], across, down);
    if (share > 0 && share < 1) colour += share * (blended(levels_[level + 1], across, down) - colour);
    return colour * (1.0F / 255);
}

}  // namespace simrob::host
