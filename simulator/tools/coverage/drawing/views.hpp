// The pictures of a coverage page.
#pragma once

#include <span>

#include "tools/coverage/layout.hpp"
#include "tools/report/plot.hpp"

namespace simrob::host::coverage {

inline constexpr double panel_width = 480;  ///< pixels; the page is two panels wide
inline constexpr double plot_width = panel_width - Plot::left - Canvas::margin;
inline constexpr const char* robot_style = R"(fill="#bbb" stroke="#333" stroke-width="0.6")";
inline constexpr const char* sensor_style = R"(fill="#000" stroke="#fff" stroke-width="0.5")";

/// As seen with the unit vectors `right` and `up`, and with `origin` at (0, 0). All are in the robot's frame.
void draw_robot(const Plot& plot, const RobotModel& robot, const Vec3& origin, const Vec3& right, const Vec3& up);

/// Who sees the target where, and the blind bearings. The scale suits all of `layouts`.
Canvas draw_from_above(std::span<const Layout> layouts, std::size_t which);

/// What the second of two layouts gains and loses.
Canvas draw_change(std::span<const Layout> layouts);

/// Each sensor's beam in the upright plane that it points along, and where on that line it sees the target.
void add_side_views(Canvas& page, std::span<const Layout> layouts);

}  // namespace simrob::host::coverage
