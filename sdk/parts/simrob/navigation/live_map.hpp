// An occupancy grid that is kept up to date: the walls of a given map, and marks for what the sensors find besides.
#pragma once

#include <simrob/navigation/distance_field.hpp>
#include <simrob/navigation/tracker.hpp>

namespace simrob::navigation {

class LiveMap {
public:
    /// Only the same can remove a mark: a laser may look over what a sonar hears, and both may miss what stops a wheel.
    enum class Source { ray, cone, told };

    struct Mark {
        Vec point;
        Source source = Source::ray;
    };

    /// `width` is the robot's. Clearances are kept exact up to `reach`.
    LiveMap(DistanceField walls, double width, double reach);

    const DistanceField& walls() const { return walls_; }
    /// To the nearest wall or mark.
    const DistanceField& clearance() const { return clearance_; }
    const std::vector<Mark>& marks() const { return marks_; }

    /// `pose` is the robot's on the map, and all else is in the robot's frame.
    void update(const Pose& pose, const std::vector<Sweep>& sweeps, const Lookout& lookout,
                const std::vector<Mover>& movers);
    void mark(Vec point, Source source);
    void forget_marks();
    /// Until this is called, marks that have gone still count in `clearance`.
    void tidy();

    /// Where a cone's echo most likely came from: one point if something known explains it, and otherwise its arc.
    std::vector<Vec> locate_echo(const Pose& pose, const Sweep& cone) const;

private:
    void remove_marks_seen_past(const Pose& pose, const std::vector<Sweep>& sweeps);
    double trusted_range(const Sweep& sweep) const;
    void stamp(Vec point);

    DistanceField walls_;
    DistanceField clearance_;
    Grid<std::uint8_t> is_marked_;
    double width_;
    double reach_;
    std::vector<Mark> marks_;
    std::vector<Vec> removed_;  ///< since the last `tidy`
};

}  // namespace simrob::navigation
