// Something that may be true of a run at one moment, as a scenario states it.
#pragma once

#include <string>

#include "model/math.hpp"

namespace simrob {

struct Condition {
    enum class Kind { near, far, state, contact };

    Kind kind = Kind::near;
    std::string who;    ///< a robot or an object; empty for any robot
    std::string other;  ///< what it is near to or far from; empty if that is `place`
    Vec2 place = Vec2::Zero();
    double distance = 0;  ///< between the two origins, seen from above
    std::string state;    ///< any part of the reported one
};

/// Something for the intelligent camera to show.
struct CameraEvent {
    std::string name;
    Condition when;
    double priority = 0;  ///< the highest wins
    std::string watch;    ///< a robot or an object; empty for whoever meets the condition
};

}  // namespace simrob
