// Remembers the echoes from the right-hand side, and reads the kerb and the gaps out of them.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "echo.hpp"
#include "gap.hpp"
#include "sonars.hpp"

namespace park {

/// `sigma` is the sonars' noise. Positions are in the street's frame.
class Roadside {
public:
    Roadside(const SimrobRobot& robot, const Sonars& sonars) : size_(robot), sonars_(sonars) {}

    void add(const Echo& echo);

    /// The y of what reaches farthest into the road, over the last few car lengths. Minus infinity if nothing does.
    double outermost(double sigma) const;

    /// The kerb's y, if the latest echoes come from something straight that is too low to be a car.
    std::optional<double> find_kerb(double sigma) const;

    /// The stretches of kerb between cars, entrances and corners, in order.
    /// Without `kerb_y` it guesses the kerb from the cars, and gives only gaps between two of them.
    std::vector<Gap> find_gaps(std::optional<double> kerb_y, double sigma) const;

    /// The openings between two cars that stand side by side, in order.
    std::vector<Gap> find_bays(double tilt, double sigma) const;

private:
    struct LowLine {
        double y;
        bool is_witnessed;  ///< a sonar that passes over a kerb has heard nothing there
    };

    /// A straight line that all low sonars heard between two places, with nothing tall standing on it.
    std::optional<LowLine> low_line(double from, double to, double straightness) const;

    /// Where no sonar has listened for a car at `row_y`, from x to x. The first is all that lies behind.
    std::vector<std::pair<double, double>> unheard_stretches(double row_y) const;

    Size size_;
    const Sonars& sonars_;
    std::deque<Echo> echoes_;  ///< in order of x
};

}  // namespace park
