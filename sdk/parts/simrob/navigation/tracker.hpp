// Finds the things that move: they stand where a sensor saw nothing a moment ago.
#pragma once

#include <map>
#include <simrob/navigation/sweep.hpp>

namespace simrob::navigation {

/// A disc, with its velocity over the ground.
struct Mover {
    Vec centre;
    Vec velocity;
    double radius = 0;
    bool is_sure = false;  ///< a laser has just seen it arrive somewhere
};

class Tracker {
public:
    /// `width` is the robot's, and sets the scale of all distances.
    explicit Tracker(double width) : width_(width) {}

    /// `pose` is the robot's in a frame that does not jump. The movers are in the robot's frame, as `sweeps` are.
    std::vector<Mover> update(double time, const Pose& pose, const std::vector<Sweep>& sweeps, const Lookout& lookout);

private:
    struct Sighting {
        double time = 0;
        Vec centre;
        double radius = 0;
        bool has_arrived = false;  ///< its place was free a moment ago
        Vec hidden_side;           ///< the direction in which more of it may be out of sight, or zero
    };
    struct Track {
        std::deque<Sighting> sightings;
        Vec velocity;
        double radius = 0;
        double last_arrival = -HUGE_VAL;

        Vec centre_at(double time) const { return sightings.back().centre + (time - sightings.back().time) * velocity; }
        void add(Sighting sighting);
    };
    /// Of one sonar's echo.
    struct Approach {
        Vec echo;
        double time = 0;
        double speed = 0;
        int samples = 0;  ///< in a row, in which it came nearer
    };

    std::vector<Sighting> sightings_in(const Sweep& scan, const Lookout& lookout) const;
    void follow(const Sweep& scan, const Pose& pose, const Lookout& lookout);
    std::optional<Mover> listen(const Sweep& cone, const Pose& pose, const Lookout& lookout);

    double width_;
    std::map<std::size_t, std::vector<Track>> tracks_;  ///< by sensor, since each sees another side of a thing
    std::map<std::size_t, Approach> approaches_;        ///< by sensor
};

}  // namespace simrob::navigation
