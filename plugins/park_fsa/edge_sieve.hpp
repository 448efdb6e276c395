// Holds back one sonar's echoes until it is clear that they did not come from the end of a kerb or a car.
//
// Past such an end, the edge of the cone still hears it for a while, at a growing range. A turned sonar also hears the
// end's own face, at a range that slides towards the kerb's. Both look like veering, and would spoil the heading.
#pragma once

#include <deque>
#include <optional>

#include "echo.hpp"

namespace park {

class EdgeSieve {
public:
    explicit EdgeSieve(const Size& size) : size_(size) {}

    /// `y` is where the echo lies in the street, and `travelled` the robot's path length so far.
    void add(const Echo& echo, double y, double travelled);

    /// The next echo that can be trusted, if there is one.
    std::optional<Echo> take(double travelled);

private:
    struct Sample {
        Echo echo;
        double y = 0;
        double travelled = 0;
        bool is_waiting = true;

        double half_footprint() const { return (echo.most_along - echo.least_along) / 2; }
    };

    bool have_end_face_between(const Sample& one, const Sample& other) const;

    Size size_;
    double near_start_until_ = 0;
    std::deque<Sample> recent_;
};

}  // namespace park
