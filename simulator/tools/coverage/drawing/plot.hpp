// A rectangle of a panel that shows metres, with its axes.
#pragma once

#include "core/model/robot.hpp"
#include "tools/coverage/drawing/panel.hpp"

namespace simrob::host::coverage {

struct Plot {
    static constexpr double left = 56;  ///< pixels
    static constexpr double width = panel_width - left - panel_margin;

    Eigen::AlignedBox2d shown;  ///< in metres, rightwards and upwards
    double top = 0;             ///< pixels
    double height = 0;
    double skirt = 0;  ///< left free between its bottom and the numbers

    double bottom() const { return top + height; }
    Vec2 pixel(const Vec2& place) const;
    Outline pixels(Outline places) const;
    /// Of the part that is shown.
    Outline clipped_pixels(const Outline& places) const;

    /// Grid lines, numbers and the axes' names. The panel then ends under them.
    void draw_axes(Panel& panel, std::string_view across, std::string_view up) const;
    /// As seen with the unit vectors `right` and `up`, and with `origin` at (0, 0). All are in the robot's frame.
    void draw_robot(Panel& panel, const RobotModel& robot, const Vec3& origin, const Vec3& right, const Vec3& up) const;
};

}  // namespace simrob::host::coverage
