// All that the automaton knows, worked out from sonar readings and odometry alone.
#pragma once

#include <optional>
#include <vector>

#include "localiser.hpp"
#include "noise_meter.hpp"
#include "roadside.hpp"

namespace park {

/// In the street's frame.
struct Situation {
    double time = 0;
    Pose pose;
    double speed = 0;
    std::optional<double> steer;  ///< as shown by how the robot moves; none while it stands
    double sigma = 0;             ///< of a sonar's range, as measured
    double room_ahead = 0;        ///< from the bumpers to the nearest echoes, other than from the kerb and the gap
    double room_behind = 0;
    std::optional<double> kerb_y;
    std::optional<Gap> gap;  ///< the one that has been chosen
};

class Perception {
public:
    /// `bay_angle` is 0 beside a kerb.
    Perception(const SimrobRobot& robot, double kerb_height, double bay_angle);

    const Situation& update(const simrob::Sensors& sensors);

    /// The gaps of the last few car lengths, in order.
    std::vector<Gap> gaps() const;
    /// From now on its ends are measured, and it looks for no other.
    void choose(const Gap& gap);
    void forget_gap();

    /// Where it started, unless that is too near the cars, or out of earshot of them or of the kerb.
    double lane_y() const;

    /// The speed above which the echoes would lie too far apart to measure a gap.
    double fastest_survey() const;

    const Sonars& sonars() const { return sonars_; }

private:
    struct Listener {
        const Sonar* sonar = nullptr;
        std::uint64_t samples_used = 0;
        double last_travelled = -HUGE_VAL;
    };

    void listen(Listener& listener, const simrob::Reading& reading, const simrob::Odometry& odometry);
    void look_for_kerb();
    double room_heard_by(const std::vector<Guard>& guards, const simrob::Sensors& sensors) const;

    const SimrobRobot& robot_;
    Size size_;
    bool is_at_kerb_;
    double tilt_;
    Sonars sonars_;
    std::vector<Listener> listeners_;
    NoiseMeter noise_;
    Localiser localiser_;
    Roadside roadside_;
    Pose odometry_;
    double travelled_ = 0;
    Situation situation_;
};

}  // namespace park
