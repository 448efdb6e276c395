// What the arcs of a manoeuvre cost, and the cheapest direct link between two poses.
#pragma once

#include <array>
#include <simrob/navigation/obstacles.hpp>

namespace simrob::navigation {

/// The margins that an arc may keep, in robot widths. A narrower one costs more.
inline constexpr std::array margin_steps{0.25, 0.12, 0.06, 0.03, 0.0125};

/// Costs are in metres of driving forwards in the open.
class ArcCosts {
public:
    struct Link {
        Arcs arcs;
        double cost = HUGE_VAL;
    };

    ArcCosts(const Footprint& body, Obstacles obstacles);

    const Footprint& body() const { return body_; }
    const Obstacles& obstacles() const { return obstacles_; }
    /// Of the tightest arc, which leaves a little steering for corrections. 0 if it turns on the spot.
    double radius() const { return 1.06 * body_.turning_radius; }
    /// The tests against obstacles so far, and other work counted as so many tests.
    long work() const { return work_; }

    double margin_at(const Pose& pose);
    double free_share(const Pose& from, const Arc& arc, double margin);

    double of(const Arc& arc) const;
    /// For steering, stopping or changing gear between two arcs. An empty arc is the start or the end.
    double between(const Arc& before, const Arc& after) const;

    /// The cheapest that keeps `least_margin` and costs less than `limit`, between the arcs `before` and `after`.
    /// Its cost is infinite if there is none.
    Link link(const Pose& from, const Arc& before, const Pose& to, const Arc& after, double least_margin, double limit);

private:
    double total(const Arc& before, const Arcs& arcs, const Arc& after) const;
    bool is_free(Pose from, const Arcs& arcs, double margin);
    /// Cuts free arcs into pieces, each with the widest margin that it keeps.
    Arcs with_margins(Pose from, const Arcs& arcs, double least_margin);

    Footprint body_;
    Obstacles obstacles_;
    long work_ = 0;
};

}  // namespace simrob::navigation
