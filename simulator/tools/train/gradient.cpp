#include "tools/train/gradient.hpp"

#include <algorithm>

namespace simrob::host::training {
namespace {

using jordan::Index;
using jordan::Matrix;

/// The columns of one tick. Sequences are sorted longest first, so those that still run are the first `count`.
struct TickColumns {
    Index first = 0;
    Index count = 0;
};

std::vector<TickColumns> lay_out_ticks(const std::vector<const Sequence*>& sequences) {
    std::vector<TickColumns> ticks;
    TickColumns next{0, std::ssize(sequences)};
    while (std::ssize(ticks) < sequences.front()->length()) {
        while (sequences[next.count - 1]->length() <= std::ssize(ticks)) {
            --next.count;
        }
        ticks.push_back(next);
        next.first += next.count;
    }
    return ticks;
}

/// Returns the loss of one tick, and writes its slope by the sums that enter the output units.
double output_loss(const jordan::Weights& weights, const Sequence::Label& label, const float* output, float* slope) {
    // Large errors count only linearly. Where a teacher goes forwards or backwards, the mean would be to stand still.
    constexpr double small = 0.05;
    constexpr double state_share = 0.1;
    double loss = 0;
    const auto compare = [&](Index unit, double wanted) {
        const double error = output[unit] - wanted;
        const double length = std::sqrt(error * error + small * small);
        loss += length - small;
        slope[unit] = static_cast<float>(error / length);
    };
    compare(jordan::Shape::speed, weights.output_for(label.speed));
    compare(jordan::Shape::steering, label.steer / weights.layout.max_steer);

    const Index right = std::find(weights.states.begin(), weights.states.end(), label.state) - weights.states.begin();
    if (right == weights.net.shape.states) return loss;
    for (Index state = 0; state < weights.net.shape.states; ++state) {
        const Index unit = jordan::Shape::first_state + state;
        slope[unit] = static_cast<float>(state_share * (output[unit] - (state == right ? 1.0 : 0.0)));
    }
    return loss - state_share * std::log(output[jordan::Shape::first_state + right] + 1e-12);
}

/// Undoes Net::feed_back for one tick. It adds to `slopes.output` the slope by the next tick's context, `later`,
/// and leaves in `later` the part that passed straight through from this tick's context.
void backpropagate_context(const jordan::Shape& shape, const jordan::Activity& activity, TickColumns tick,
                           jordan::Activity& slopes, Matrix& later) {
    const auto rows = [&](auto& matrix, Index row, Index count) {
        return matrix.block(row, tick.first, count, tick.count).array();
    };
    const auto context_slope = [&](Index row, Index count) { return later.block(row, 0, count, tick.count).array(); };
    constexpr Index first_state = jordan::Shape::first_state;

    rows(slopes.output, 0, first_state) += context_slope(0, first_state);

    const auto probabilities = rows(activity.output, first_state, shape.states);
    const Eigen::ArrayXXf weighted = probabilities * context_slope(first_state, shape.states);
    rows(slopes.output, first_state, shape.states) +=
        weighted - probabilities.rowwise() * weighted.colwise().sum().eval();

    const auto notes = rows(activity.output, shape.first_note(), shape.notes);
    const auto access = rows(activity.output, shape.first_gate(), shape.notes);
    const auto kept = rows(activity.input, shape.senses + shape.first_note(), shape.notes);
    auto of_notes = context_slope(shape.first_note(), shape.notes);
    rows(slopes.output, shape.first_note(), shape.notes) = of_notes * access * (1 - notes.square());
    rows(slopes.output, shape.first_gate(), shape.notes) = of_notes * (notes - kept) * access * (1 - access);

    of_notes *= 1 - access;
    context_slope(0, shape.first_note()) = 0;
}

/// `slopes` holds the loss's slope by the sums that enter each unit. Only its outputs are filled at first.
jordan::Layers backpropagate(const jordan::Net& net, const jordan::Activity& activity,
                             const std::vector<TickColumns>& ticks, jordan::Activity& slopes) {
    const Matrix to_second = net.layers[2].weights.transpose();
    const Matrix to_first = net.layers[1].weights.transpose();
    const Matrix to_context = net.layers[0].weights.rightCols(net.shape.context()).transpose();
    Matrix later = Matrix::Zero(net.shape.context(), ticks.front().count);
    for (auto tick = ticks.rbegin(); tick != ticks.rend(); ++tick) {
        const auto now = [&](auto& matrix) { return matrix.middleCols(tick->first, tick->count); };
        const auto pass_back = [&](const Matrix& through, const Matrix& from, const Matrix& values, Matrix& to) {
            now(to).noalias() = through * now(from);
            now(to).array() *= now(values).array().min(1e-20F) * 1e20F;  // 1 where the unit was on, and else 0
        };
        backpropagate_context(net.shape, activity, *tick, slopes, later);
        pass_back(to_second, slopes.output, activity.second, slopes.second);
        pass_back(to_first, slopes.second, activity.first, slopes.first);
        later.leftCols(tick->count).noalias() += to_context * now(slopes.first);
        later = (later.array().abs() < 1e-12F).select(0, later);  // before it gets too small for a float, and slow
    }
    const auto gradient = [](const Matrix& slope, const Matrix& inputs) {
        return jordan::Layer{slope * inputs.transpose(), slope.rowwise().sum()};
    };
    return {gradient(slopes.first, activity.input), gradient(slopes.second, activity.first),
            gradient(slopes.output, activity.second)};
}

}  // namespace

Gradient evaluate(const jordan::Weights& weights, std::vector<const Sequence*> sequences, Wanted wanted) {
    const jordan::Net& net = weights.net;
    std::stable_sort(sequences.begin(), sequences.end(),
                     [](const Sequence* a, const Sequence* b) { return a->length() > b->length(); });
    const std::vector<TickColumns> ticks = lay_out_ticks(sequences);
    const Index columns = ticks.back().first + ticks.back().count;
    jordan::Activity activity(net.shape, columns);
    jordan::Activity slopes(net.shape, columns);
    slopes.output.setZero();

    Gradient gradient{.ticks = static_cast<double>(columns)};
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        const auto [first, count] = ticks[tick];
        for (Index i = 0; i < count; ++i) {
            std::copy_n(&sequences[i]->senses[tick * net.shape.senses], net.shape.senses,
                        &activity.input(0, first + i));
        }
        if (tick > 0) net.feed_back(activity, ticks[tick - 1].first, first, count);
        net.forward(activity, first, count);
        for (Index i = 0; i < count; ++i) {
            gradient.loss += output_loss(weights, sequences[i]->labels[tick], &activity.output(0, first + i),
                                         &slopes.output(0, first + i));
        }
    }
    if (wanted == Wanted::gradient) gradient.gradient = backpropagate(net, activity, ticks, slopes);
    return gradient;
}

}  // namespace simrob::host::training
