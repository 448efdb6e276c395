// All that the automaton knows, worked out from sonar readings and odometry alone.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "edge_sieve.hpp"
#include "roadside.hpp"
#include "street_filter.hpp"

namespace park {

/// In the street's frame.
struct Situation {
    double time = 0;
    Pose pose;
    double speed = 0;
    double steer = 0;       ///< as last shown by how the robot moved
    double room_ahead = 0;  ///< from the bumpers to the nearest echoes
    double room_behind = 0;
    std::optional<double> kerb_y;
    double lane_y = 0;         ///< where it started, unless that is too near the cars or out of earshot of the kerb
    std::vector<Echo> echoes;  ///< from the right, over the last few car lengths, in order of x
};

class Perception {
public:
    Perception(const SimrobRobot& robot, double kerb_height);

    const Situation& update(const simrob::Sensors& sensors);

    const Sonars& sonars() const { return sonars_; }

    /// The speed above which the echoes would lie too far apart to measure a gap.
    double fastest_survey() const;

private:
    struct Listener {
        const Sonar* sonar = nullptr;
        EdgeSieve sieve;
        std::uint64_t samples_used = 0;
        double last_travelled = -HUGE_VAL;
    };

    void listen(Listener& listener, const simrob::Reading& reading, const simrob::Odometry& odometry);
    double room_heard_by(const std::vector<Guard>& guards, const simrob::Sensors& sensors) const;
    bool could_be_kerb(const Sonar& sonar, double range) const;
    double lane_y() const;
    void correct_pose(const Echo& echo);
    void place_echoes();

    const SimrobRobot& robot_;
    Size size_;
    Sonars sonars_;
    std::vector<Listener> listeners_;
    StreetFilter filter_;
    bool kerb_known_ = false;
    Pose odometry_;
    double travelled_ = 0;
    /// In the odometry's frame, so that a correction to the heading carries old echoes with it.
    std::deque<Echo> memory_;
    Situation situation_;
};

}  // namespace park
