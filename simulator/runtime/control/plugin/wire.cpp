#include "runtime/control/plugin/wire.hpp"

#include <algorithm>
#include <utility>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host::wire {

std::vector<NumberedImage> images_in(std::span<const Reading> readings) {
    std::vector<NumberedImage> images;
    for (std::size_t sensor = 0; sensor < readings.size(); ++sensor) {
        if (readings[sensor].image) images.push_back({sensor, readings[sensor].image});
    }
    return images;
}

bool Inbox::fill() {
    if (begin_ > 0) {
        std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
        end_ -= std::exchange(begin_, 0);
    }
    constexpr std::size_t pipe_size = 1U << 16U;
    if (buffer_.size() < end_ + pipe_size) buffer_.resize(2 * end_ + pipe_size);
    const std::size_t count = read_some(descriptor_, std::span(buffer_).subspan(end_)).size();
    end_ += count;
    return count > 0;
}

std::optional<Message> Inbox::take() {
    std::uint64_t length = 0;
    if (end_ - begin_ < sizeof length) return std::nullopt;
    std::memcpy(&length, buffer_.data() + begin_, sizeof length);
    constexpr std::uint64_t longest = 2ULL << 30U;  // a plugin's file may have 1 GiB
    if (length < 2 * sizeof length || length > longest) throw Garbled();
    if (end_ - begin_ < length) return std::nullopt;

    const std::string_view bytes(buffer_.data() + begin_, length);
    begin_ += length;
    return Message(bytes.substr(sizeof length));
}

}  // namespace simrob::host::wire
