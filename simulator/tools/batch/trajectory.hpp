// An episode seen from above, as SVG.
#pragma once

#include <simrob/simulation.hpp>

#include "core/episode/episode.hpp"
#include "tools/report/canvas.hpp"

namespace simrob::host {

/// The first robot's path through the world, with its task's targets and what it last reported.
class Trajectory {
public:
    /// `simulation` is at its start, and must outlive this.
    explicit Trajectory(const Simulation& simulation);

    /// Call after each tick.
    void follow();

    /// For a page. The path is in the CSS `color` around it.
    std::string as_element() const;
    /// With a heading, a caption and a legend.
    std::string as_file(const std::string& title, const std::string& caption) const;

private:
    Canvas draw(double width, std::vector<LegendEntry>& legend) const;

    const Simulation& simulation_;
    Pose start_;
    Outline path_;
    Outline believed_path_;  ///< from the reported values x and y
    Bounds region_;
};

/// Runs it to its end.
std::string trajectory_picture(Simulation& simulation);

}  // namespace simrob::host
