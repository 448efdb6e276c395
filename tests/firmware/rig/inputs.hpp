// The hardware that drives the board's pins. Each turns the readings of one of the episode's sensors into signals.
#pragma once

#include <memory>
#include <span>

#include "board.hpp"
#include "core/model/fields.hpp"

namespace simrob::host::rig {

class Input {
public:
    virtual ~Input() = default;

    /// `values` are the sensor's at the end of a step that the board has yet to run through.
    virtual void show(std::span<const double> values, Micros step) = 0;
};

/// From an item of the rig's `wiring`. `kind` is sonar, infrared or encoder.
std::unique_ptr<Input> make_input(const Value& kind, Board& board, Fields& fields);

}  // namespace simrob::host::rig
