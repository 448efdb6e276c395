#include "viewer/graphics/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

namespace simrob::viewer {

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

}  // namespace simrob::viewer
