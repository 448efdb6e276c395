// Plans a manoeuvre from one pose exactly to another, for a car or for a robot that turns on the spot.
//
// It is hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008) from both ends, since it is much easier to find the way
// out of a tight place than into it. Reeds-Shepp paths join the two trees, and then shorten the result. It first looks
// for a way with wide margins and few changes of direction, and asks for less each time that it fails.
#pragma once

#include <simrob/navigation/pose_tree.hpp>

namespace simrob::navigation {

class PosePlanner {
public:
    enum class Status {
        searching,
        found,
        blocked,    ///< the robot does not fit at the start, at the goal, or anywhere between them
        exhausted,  ///< it has tried all that it will
    };

    /// It looks no farther than this many robot lengths beyond the start and the goal.
    static constexpr double reach = 15;

    /// The obstacles' points should be at most a robot's width / 80 apart.
    PosePlanner(const Footprint& body, Obstacles obstacles, const Pose& start, const Pose& goal);
    PosePlanner(const PosePlanner&) = delete;
    PosePlanner& operator=(const PosePlanner&) = delete;
    ~PosePlanner() = default;

    /// Goes on for about this many tests against obstacles. The default takes a few hundredths of a second, so call it
    /// once a step. The result is the same however the work is divided, and the search always ends.
    Status search(long work = 8000);

    /// From the start, once it is found.
    const Arcs& path() const { return path_; }

private:
    /// The cheapest way found to the end of one of the path's arcs.
    struct Waypoint {
        Pose pose;
        double cost = 0;
        std::size_t previous = 0;
        Arcs arcs;  ///< from the previous
    };

    void draw_guides();
    void begin_attempt();
    void grow_trees();
    void try_link(const PoseTree::Node& from, const PoseTree::Node& to);
    void shorten();

    ArcCosts costs_;
    Pose start_;
    Pose goal_;
    Grid<float> to_start_;
    Grid<float> to_goal_;
    Status status_ = Status::searching;

    std::size_t attempt_ = 0;
    double least_margin_ = 0;
    long deadline_ = 0;  ///< the work at which this attempt ends
    long turns_ = 0;
    std::optional<PoseTree> from_start_;
    std::optional<PoseTree> from_goal_;
    Arcs path_;
    double cost_ = HUGE_VAL;
    std::vector<Waypoint> waypoints_;  ///< while it shortens the path
};

}  // namespace simrob::navigation
