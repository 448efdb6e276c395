#include <simrob/jordan/driver.hpp>

namespace simrob::jordan {

Action Driver::step(const Percept& percept) {
    const Net& net = weights_.net;
    activity_.input.topRows(net.shape.senses) = senses_.scale(percept);
    net.forward(activity_, 0, 1);
    net.feed_back(activity_, 0, 0, 1);

    const auto output = activity_.output.col(0);
    Index state = 0;
    const double certainty = output.segment(Shape::first_state, net.shape.states).maxCoeff(&state);
    return {weights_.speed_for(output[Shape::speed]), weights_.layout.max_steer * output[Shape::steering],
            weights_.states[state], certainty};
}

}  // namespace simrob::jordan
