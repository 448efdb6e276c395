#include <simrob/jordan/net.hpp>

namespace simrob::jordan {

Layers zero_layers(const Shape& shape) {
    const auto layer = [](Index units, Index inputs) {
        return Layer{Matrix::Zero(units, inputs), Eigen::VectorXf::Zero(units)};
    };
    return {layer(shape.hidden, shape.inputs()), layer(shape.hidden, shape.hidden),
            layer(shape.outputs(), shape.hidden)};
}

Activity::Activity(const Shape& shape, Index columns)
    : input(Matrix::Zero(shape.inputs(), columns)),
      first(shape.hidden, columns),
      second(shape.hidden, columns),
      output(shape.outputs(), columns) {}

void Net::forward(Activity& activity, Index first, Index count) const {
    const auto weigh = [&](const Layer& layer, const Matrix& inputs, Matrix& units) {
        auto sums = units.middleCols(first, count);
        sums.noalias() = layer.weights * inputs.middleCols(first, count);
        sums.colwise() += layer.bias;
        return sums;
    };
    const auto rectify = [](auto sums) { sums = sums.cwiseMax(0.0F); };
    rectify(weigh(layers[0], activity.input, activity.first));
    rectify(weigh(layers[1], activity.first, activity.second));
    auto output = weigh(layers[2], activity.second, activity.output);

    for (Index column = 0; column < count; ++column) {
        auto states = output.col(column).segment(Shape::first_state, shape.states).array();
        states = (states - states.maxCoeff()).max(-25.0F).exp();  // numbers too small for a float are slow
        states /= states.sum();
    }
    auto notes = output.middleRows(shape.first_note(), shape.notes).array();
    notes = notes.tanh();
    auto gates = output.middleRows(shape.first_gate(), shape.notes).array();
    gates = gates.logistic();
}

void Net::feed_back(Activity& activity, Index from, Index to, Index count) const {
    const auto output = [&](Index row, Index rows) { return activity.output.block(row, from, rows, count).array(); };
    const auto context = [&](Index row, Index rows, Index column) {
        return activity.input.block(shape.senses + row, column, rows, count).array();
    };
    context(0, shape.first_note(), to) = output(0, shape.first_note());
    const auto kept = context(shape.first_note(), shape.notes, from);
    context(shape.first_note(), shape.notes, to) =
        kept + output(shape.first_gate(), shape.notes) * (output(shape.first_note(), shape.notes) - kept);
}

}  // namespace simrob::jordan
