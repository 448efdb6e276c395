#include <algorithm>
#include <simrob/jordan/senses.hpp>

namespace simrob::jordan {

Index Senses::count() const {
    return 3 * static_cast<Index>(layout_.rangers.size()) + 7;
}

Eigen::VectorXf Senses::scale(const Percept& percept) {
    Eigen::VectorXf inputs(count());
    Index filled = 0;
    const auto add = [&](double value) { inputs[filled++] = static_cast<float>(value); };

    std::vector<double> shares;
    for (std::size_t i = 0; i < layout_.rangers.size(); ++i) {
        const double range = percept.ranges[i];
        const double share = std::isnan(range) ? 1 : std::clamp(range / layout_.rangers[i].max_range, 0.0, 1.0);
        // Each comes coarse, magnified where it is small, and as its change.
        add(4 * share - 2);
        add(3 * std::exp(-8 * share) - 1);
        add(last_shares_.empty() ? 0 : std::tanh(10 * (share - last_shares_[i])));
        shares.push_back(share);
    }
    last_shares_ = shares;

    for (const double value :
         {std::remainder(percept.yaw, 2 * M_PI), percept.speed / layout_.length, percept.turn_rate}) {
        add(3 * value);
        add(std::tanh(15 * value));
    }
    add(percept.pull_out ? 1 : -1);
    return inputs;
}

}  // namespace simrob::jordan
