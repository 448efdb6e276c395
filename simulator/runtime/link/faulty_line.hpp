// One direction of a link that delays, loses and corrupts frames.
#pragma once

#include <deque>

#include "core/model/random.hpp"
#include "runtime/link/frames.hpp"

namespace simrob::host {

struct LineFaults {
    Micros delay{};
    double loss = 0;  ///< shares of the frames
    double corruption = 0;
    Micros cut_at = Micros::max();  ///< nothing passes from then on
};

class FaultyLine {
public:
    FaultyLine(const LineFaults& faults, const RandomStream& chance) : faults_(faults), chance_(chance) {}

    /// The bytes need not be whole frames.
    void put(std::string_view bytes, Micros now);
    /// What has reached the other end.
    std::string take(Micros now);

private:
    void pass_on(std::string frame, Micros now);

    LineFaults faults_;
    RandomStream chance_;
    FrameSplitter splitter_;
    std::deque<std::pair<Micros, std::string>> under_way_;  ///< with when they arrive
};

}  // namespace simrob::host
