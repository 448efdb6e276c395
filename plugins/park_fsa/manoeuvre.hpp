// The geometry of parallel parking. In reverse the rear axle follows an arc to the right, a slanting straight line,
// and an arc to the left that ends parallel to the kerb. All in the street's frame.
#pragma once

#include <simrob/controller.hpp>
#include <vector>

#include "roadside.hpp"

namespace park {

class Manoeuvre {
public:
    /// `parked_y` and `lane_y` are those of the rear axle's middle.
    Manoeuvre(const SimrobRobot& robot, const Gap& gap, double parked_y, double lane_y);

    /// Whether the front corner clears the car ahead while the rear bumper clears the one behind.
    bool fits() const { return fits_; }

    double radius = 0;  ///< of both arcs
    Pose start;         ///< in the lane
    Pose last_arc;      ///< where the straight ends
    Pose end;
    double rest_x = 0;   ///< where it finally stands
    double least_x = 0;  ///< where its bumpers would reach the gap's ends
    double most_x = 0;

    /// Points along the way, for drawing.
    std::vector<Pose> path() const;

private:
    bool fits_ = false;
};

}  // namespace park
