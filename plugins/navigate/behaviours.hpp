// The vital layer's behaviours. Each looks at the present moment and proposes manoeuvres, in the robot's frame.
#pragma once

#include "course.hpp"

namespace navigate {

/// What the functional layer asks for.
struct Intent {
    Leg stretch;         ///< the next few metres, in the robot's frame; empty to stand
    bool roams = false;  ///< any open way will do
};

using Proposals = std::vector<Manoeuvre>;

/// Do just as asked.
Manoeuvre follow(const Intent& intent);
/// Keep closer to the line, or a little to one side of it, to get through a tight spot.
void squeeze(const Intent& intent, const Footprint& body, Proposals& proposals);
/// Go round something on the line.
void swerve(const Intent& intent, const Footprint& body, Proposals& proposals);
/// Slow down or stand, to let something pass.
void give_way(const Intent& intent, Proposals& proposals);
/// Leave in any direction, forwards or backwards. `name` tells why.
void scatter(const char* name, const Footprint& body, Proposals& proposals);

}  // namespace navigate
