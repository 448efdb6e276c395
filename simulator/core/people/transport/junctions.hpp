// Who may drive where lanes cross or merge. A driver is granted the whole way through a junction, or waits before it.
#pragma once

#include "core/people/transport/driver.hpp"

namespace simrob::host {

class Junctions {
public:
    /// `roads` must outlive it.
    explicit Junctions(const RoadScript& roads) : roads_(roads) {}

    /// What one driver has before them, at the start of a period.
    struct Approach {
        std::vector<MarkAhead> marks;
        double held_at = infinity;  ///< the distance to a red light or a bus stop
        Leader vehicle;
    };

    /// Call once in each period, before `way_open`.
    void survey(std::span<Driver> drivers, std::span<const Approach> approaches);
    /// How far they may drive. It grants them the next junction, if it is time and that is free.
    double way_open(Driver& driver, const VehicleScript& vehicle, const Approach& approach, double time);

private:
    /// One of the two lanes of a conflict.
    struct Side {
        std::vector<const Driver*> holders;
        double next_arrival = infinity;   ///< in seconds, of one who has not been granted it
        double waiting_since = infinity;  ///< the longest
    };

    bool outranks(std::size_t side, std::size_t other) const {
        return !roads_.lanes[roads_.conflict_lanes[side]].gives_way &&
               roads_.lanes[roads_.conflict_lanes[other]].gives_way;
    }

    const RoadScript& roads_;
    std::vector<Side> sides_;
};

}  // namespace simrob::host
