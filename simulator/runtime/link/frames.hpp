// The protocol's C writer and decoder, with buffers of their own.
#pragma once

#include <simrob_protocol.h>

#include <string>
#include <utility>
#include <vector>

#include "runtime/link/device.hpp"

namespace simrob::host {

/// Collects frames to send. A field's type picks its form on the wire: a double is a real, and Micros a time.
class FrameWriter {
public:
    FrameWriter() = default;
    FrameWriter(const FrameWriter&) = delete;
    FrameWriter& operator=(const FrameWriter&) = delete;

    void set_wide(bool wide) { writer_.wide = wide; }

    template <typename... Fields>
    void write(SimrobMessage type, const Fields&... fields) {
        simrob_begin_frame(&writer_, type);
        (put(fields), ...);
        simrob_end_frame(&writer_);
    }

    std::string take() { return std::exchange(bytes_, {}); }

private:
    static void append(void* bytes, std::uint8_t byte) { *static_cast<std::string*>(bytes) += static_cast<char>(byte); }

    void put(std::uint8_t value) { simrob_write_u8(&writer_, value); }
    void put(std::uint16_t value) { simrob_write_u16(&writer_, value); }
    void put(double value) { simrob_write_real(&writer_, value); }
    void put(Micros time) { simrob_write_u32(&writer_, static_cast<std::uint32_t>(time.count())); }
    void put(const std::string& text) { simrob_write_text(&writer_, text.c_str(), 32); }
    void put(const std::vector<double>& values) {
        for (const double value : values) {
            put(value);
        }
    }

    std::string bytes_;
    SimrobWriter writer_{.put = append, .user = &bytes_};
};

class FrameDecoder {
public:
    FrameDecoder() = default;
    FrameDecoder(const FrameDecoder&) = delete;
    FrameDecoder& operator=(const FrameDecoder&) = delete;

    /// Calls `take` with each sound frame that ends in these bytes.
    void decode(std::string_view bytes, const auto& take) {
        for (const char byte : bytes) {
            if (SimrobFrame frame; simrob_decode(&decoder_, static_cast<std::uint8_t>(byte), &frame)) take(frame);
        }
    }

    std::uint32_t rejected() const { return decoder_.rejected; }

private:
    std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(SIMROB_LONGEST_FRAME);
    SimrobDecoder decoder_{.buffer = buffer_.data(), .capacity = buffer_.size()};
};

/// Cuts a stream into its frames, sound or not, and leaves their bytes as they are.
class FrameSplitter {
public:
    void split(std::string_view bytes, const auto& take) {
        constexpr auto end = static_cast<char>(SIMROB_FRAME_END);
        for (const char byte : bytes) {
            if (byte != end) {
                if (unfinished_.size() < std::size_t{2} * SIMROB_LONGEST_FRAME) unfinished_ += byte;
            } else if (!unfinished_.empty()) {
                take(end + std::exchange(unfinished_, {}) + end);
            }
        }
    }

private:
    std::string unfinished_;
};

/// Reads a time, which wraps round every 71 minutes, as the one that is nearest to `near`.
inline Micros read_time(SimrobFrame& frame, Micros near) {
    return near + Micros(static_cast<std::int32_t>(simrob_read_u32(&frame) - static_cast<std::uint32_t>(near.count())));
}

}  // namespace simrob::host
