// Runs a trained net through one episode.
#pragma once

#include <simrob/jordan/senses.hpp>
#include <simrob/jordan/weights.hpp>

namespace simrob::jordan {

struct Action {
    double speed = 0;
    double steer = 0;
    std::string state;     ///< the likeliest
    double certainty = 0;  ///< of that state, from 0 to 1
};

class Driver {
public:
    /// `weights` must outlive it.
    explicit Driver(const Weights& weights)
        : weights_(weights), senses_(weights.layout), activity_(weights.net.shape, 1) {}

    Action step(const Percept& percept);

private:
    const Weights& weights_;
    Senses senses_;
    Activity activity_;
};

}  // namespace simrob::jordan
