// Gamepads, through SDL. They may be plugged in at any time.
#pragma once

#include <array>

namespace simrob::host::viewer {

class Gamepads {
public:
    /// Of the first whose stick is pushed: forwards and to the left, each from -1 to 1. The triggers drive too.
    std::array<double, 2> stick();

private:
    bool has_started_ = false;
};

}  // namespace simrob::host::viewer
