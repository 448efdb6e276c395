#include "io/maps/grey_image.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "io/files/file_source.hpp"

namespace simrob::host {
namespace {

[[noreturn]] void refuse_image(const Location& file, std::string_view cause) {
    throw InputError(file, fmt::format("cannot read the image: {}; save or copy it again, as PNG or PGM", cause));
}

GreyImage blank_image(int width, int height, const Location& file) {
    constexpr double most_pixels = 1e8;
    if (width <= 0 || height <= 0) refuse_image(file, "it has no pixels");
    if (static_cast<double>(width) * height > most_pixels) {
        throw InputError(file, fmt::format("{} x {} pixels are more than the limit of 100 million; scale it down or "
                                           "crop it",
                                           width, height));
    }
    GreyImage image{width, height};
    image.brightness.reserve(static_cast<std::size_t>(width) * height);
    return image;
}

/// By ITU-R BT.601, as Nav2's image library has it.
int luma(const std::array<int, 3>& colour) {
    return (299 * colour[0] + 587 * colour[1] + 114 * colour[2] + 500) / 1000;
}

/// Netpbm's P1 to P6. stb reads only two of them, ignores their greatest value, and takes a cut file for a whole one.
class NetpbmReader {
public:
    NetpbmReader(std::string_view bytes, const Location& file)
        : rest_(bytes.substr(2)), file_(file), is_text_(bytes[1] <= '3'), family_((bytes[1] - '1') % 3) {}

    GreyImage read() {
        const int width = number();
        GreyImage image = blank_image(width, number(), file_);
        greatest_ = family_ == bitmap ? 1 : number();
        if (greatest_ < 1 || greatest_ > UINT16_MAX) refuse_image(file_, "its maximum value is not from 1 to 65535");
        if (!is_text_) skip_header_end(image);

        for (int row = 0; row < image.height; ++row) {
            for (int column = 0; column < width; ++column) {
                const auto next = [&] { return (sample() * GreyImage::white + greatest_ / 2) / greatest_; };
                const int grey = family_ == bitmap    ? GreyImage::white * (1 - bit(column))
                                 : family_ == greymap ? next()
                                                      : luma({next(), next(), next()});
                image.brightness.push_back(static_cast<std::uint8_t>(grey));
            }
        }
        return image;
    }

private:
    static constexpr int bitmap = 0;
    static constexpr int greymap = 1;

    int byte() {
        if (rest_.empty()) refuse_image(file_, "it is cut short");
        const auto value = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return value;
    }

    void skip_blanks() {
        while (!rest_.empty() && (rest_.front() == '#' || (rest_.front() <= ' ' && rest_.front() > 0))) {
            rest_.remove_prefix(rest_.front() == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
        }
    }

    /// One blank ends the header. Windows writes two, which shows in the length of what is left.
    void skip_header_end(const GreyImage& image) {
        const std::size_t row_bytes = family_ == bitmap
                                          ? (image.width + 7) / 8
                                          : image.width * (family_ == greymap ? 1 : 3) * (greatest_ > 255 ? 2 : 1);
        if (rest_.starts_with("\r\n") && rest_.size() == row_bytes * image.height + 2) byte();
        byte();
    }

    int number() {
        skip_blanks();
        int value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || value < 0) {
            refuse_image(file_, rest_.empty() ? "it is cut short" : "it has other text where a whole number should be");
        }
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    int sample() {
        int value = is_text_ ? number() : byte();
        if (!is_text_ && greatest_ > 255) value = 256 * value + byte();
        if (value > greatest_) refuse_image(file_, "a pixel is above the maximum value given in its header");
        return value;
    }

    int bit(int column) {
        if (is_text_) {
            skip_blanks();
            const int digit = byte() - '0';
            if (digit != 0 && digit != 1) refuse_image(file_, "it has other text where a 0 or 1 should be");
            return digit;
        }
        if (column % 8 == 0) packed_bits_ = byte();
        return (packed_bits_ >> (7 - column % 8)) & 1;
    }

    std::string_view rest_;
    const Location& file_;
    bool is_text_;
    int family_;
    int greatest_ = 0;
    int packed_bits_ = 0;
};

/// stb fills the missing part of a BMP or JPEG file with black.
bool is_cut_short(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8")) {
        const std::size_t last_scan = bytes.rfind("\xFF\xDA");  // a thumbnail comes earlier, with its own end mark
        return bytes.find("\xFF\xD9", last_scan) == std::string_view::npos;
    }
    if (!bytes.starts_with("BM") || bytes.size() < 6) return false;
    std::size_t stated_size = 0;
    for (std::size_t i = 5; i >= 2; --i) {
        stated_size = 256 * stated_size + static_cast<std::uint8_t>(bytes[i]);
    }
    return bytes.size() < stated_size;
}

GreyImage decode_with_stb(std::string_view bytes, const Location& file) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (is_cut_short(bytes)) refuse_image(file, "it is cut short");
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) refuse_image(file, "its header is damaged");
    GreyImage image = blank_image(width, std::abs(height), file);  // a BMP that runs top down has a negative height

    constexpr int rgba = 4;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, rgba), stbi_image_free);
    if (!pixels) refuse_image(file, "it is damaged or cut short");
    for (std::size_t i = 0; i < static_cast<std::size_t>(width) * height; ++i) {
        const stbi_uc* pixel = pixels.get() + rgba * i;
        image.brightness.push_back(static_cast<std::uint8_t>(luma({pixel[0], pixel[1], pixel[2]})));
        image.opacity.push_back(pixel[3]);
    }
    return image;
}

}  // namespace

bool is_image_file(const std::filesystem::path& path) {
    constexpr std::array extensions{".png", ".pgm", ".pbm", ".ppm", ".pnm", ".bmp", ".jpg", ".jpeg"};
    return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

GreyImage decode_grey_image(std::string_view bytes, const Location& file) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);  // a text PGM, saved by an editor
    if (bytes.size() >= 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6')
        return NetpbmReader(bytes, file).read();
    for (const std::string_view signature : {"\x89PNG", "BM", "\xFF\xD8"}) {
        if (bytes.starts_with(signature)) return decode_with_stb(bytes, file);
    }
    refuse_image(file, bytes.empty() ? "the file is empty" : "it is not PNG, PGM, PBM, PPM, BMP or JPEG");
}

}  // namespace simrob::host
