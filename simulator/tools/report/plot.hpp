// A rectangle of a canvas that shows data in their own units, with x rightwards and y upwards.
#pragma once

#include "tools/report/canvas.hpp"

namespace simrob::host {

using AxisTick = std::pair<double, std::string>;  ///< a value and its label

struct PlotAxis {
    std::string name;
    std::string unit;             ///< follows each number
    std::vector<AxisTick> ticks;  ///< ascending. Round numbers if there are none
};

struct Plot {
    static constexpr double left = 56;  ///< pixels, for the y axis

    Canvas& canvas;
    Eigen::AlignedBox2d shown;
    Eigen::AlignedBox2d frame;  ///< in pixels

    /// At the bottom of a canvas and across it, with room for axes.
    static Plot add_to(Canvas& canvas, const Eigen::AlignedBox2d& shown, double height);

    Vec2 pixel(const Vec2& place) const;
    /// Only what lies within the frame is drawn.
    void fill(std::vector<Outline> outlines, std::string_view style) const;
    void line(Outline places, std::string_view style) const;
    /// The frame, grid, labels and names. Labels that would run into each other are left out.
    void draw_axes(const PlotAxis& x, const PlotAxis& y) const;
};

}  // namespace simrob::host
