// Something that plays a robot behind the protocol, on a clock that its stand moves.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace simrob::host {

using Micros = std::chrono::microseconds;

inline double to_seconds(Micros time) {
    return static_cast<double>(time.count()) / 1e6;
}

inline Micros to_micros(double seconds) {
    return std::chrono::round<Micros>(std::chrono::duration<double>(seconds));
}

class Device {
public:
    virtual ~Device() = default;

    /// Bytes from the host, which arrive now.
    virtual void receive(std::string_view bytes) = 0;
    /// Moves on by a few milliseconds at the most. Its clock starts at 0.
    virtual void run_until(Micros time) = 0;
    /// What it has sent since the last call.
    virtual std::string take_output() = 0;

    /// The host has gone for good. Time goes on, at full speed, until this has finished.
    virtual void hang_up() = 0;
    virtual bool has_finished() const = 0;
};

}  // namespace simrob::host
