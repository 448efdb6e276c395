// The last ticks of a run, kept so that the user can step back.
#pragma once

#include <deque>

#include "core/model/snapshot.hpp"

namespace simrob::host::viewer {

class KeptTicks {
public:
    /// It keeps about `budget` bytes, and always the last two ticks.
    explicit KeptTicks(std::size_t budget) : budget_(budget) {}

    /// The oldest may give way.
    void add(Snapshot tick);
    void keep_last(std::size_t count);

    std::size_t size() const { return ticks_.size(); }
    /// From the oldest on.
    const Snapshot& operator[](std::size_t index) const { return ticks_[index].snapshot; }
    Snapshot& operator[](std::size_t index) { return ticks_[index].snapshot; }
    /// The last tick that is no later, or else the oldest.
    std::size_t index_at(double time) const;

private:
    struct Tick {
        Snapshot snapshot;
        std::size_t bytes = 0;
    };

    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::deque<Tick> ticks_;
};

}  // namespace simrob::host::viewer
