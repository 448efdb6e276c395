// A Jordan network: a feed-forward net whose outputs come back, a tick later, as further inputs.
//
//   senses ---> +-------+   +--------+   +--------+ ---> speed, steering
//               | first |-->| second |-->| output | ---> state
//   context --> +-------+   +--------+   +--------+ ---> notes, and how much of each to take in
//      ^-------------------------------------------------'
//
// Notes are outputs that no teacher prescribes. The net learns to keep in them what it will need later.
#pragma once

#include <Eigen/Core>
#include <array>

namespace simrob::jordan {

using Eigen::Index;
using Matrix = Eigen::MatrixXf;

/// How many units there are of each kind.
struct Shape {
    Index senses = 0;
    Index hidden = 0;  ///< in each of the two hidden layers
    Index states = 0;
    Index notes = 0;

    // The outputs come in this order, and so does the context, which lacks the gates.
    static constexpr Index speed = 0;
    static constexpr Index steering = 1;
    static constexpr Index first_state = 2;
    Index first_note() const { return first_state + states; }
    Index first_gate() const { return first_note() + notes; }

    Index context() const { return first_gate(); }
    Index inputs() const { return senses + context(); }
    Index outputs() const { return first_gate() + notes; }
};

struct Layer {
    Matrix weights;  ///< a row for each unit, and a column for each of its inputs
    Eigen::VectorXf bias;
};

using Layers = std::array<Layer, 3>;

/// Of the right sizes, and all zero.
Layers zero_layers(const Shape& shape);

/// The values of all units. A column is one tick of one run, so that training can work on many at once.
struct Activity {
    Activity(const Shape& shape, Index columns);

    Matrix input;  ///< the senses, and below them the context
    Matrix first;
    Matrix second;
    Matrix output;
};

struct Net {
    Shape shape;
    Layers layers;

    /// Works out `count` columns from their inputs.
    void forward(Activity& activity, Index first, Index count) const;
    /// Makes the context of the columns at `to` from the outputs and context of those at `from`, which may be the same.
    void feed_back(Activity& activity, Index from, Index to, Index count) const;
};

}  // namespace simrob::jordan
