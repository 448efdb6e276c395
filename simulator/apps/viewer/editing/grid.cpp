#include "apps/viewer/editing/grid.hpp"

#include <cmath>

namespace simrob::host::viewer {

double Grid::snap_length(double length) const {
    const double step = is_on ? spacing : 1e-3;
    return std::round(length / step) * step;
}

double Grid::snap_angle(double angle) const {
    const double step = (is_on ? 15 : 1) * degree;
    return std::round(angle / step) * step;
}

void Grid::sketch(Sketch& sketch, const View& view, double level) const {
    if (!is_on) return;
    constexpr double least_gap = 9;  // pixels
    const double pixels = spacing * sketch.pixels_per_metre(view.target);
    const double step = spacing * std::exp2(std::max(std::ceil(std::log2(least_gap / pixels)), 0.0));
    const int count = static_cast<int>(std::ceil(View::height_at(view.distance) / step));
    const Vec3 middle(std::round(view.target.x() / step) * step, std::round(view.target.y() / step) * step, level);
    const Ink ink{{0.1F, 0.25F, 0.45F}, 0.16};
    constexpr double width = 2;  // pixels; thinner lines break up when the scene is drawn coarser
    for (int axis = 0; axis < 2; ++axis) {
        const Vec3 half_line = count * step * Vec3::Unit(axis);
        for (int i = -count; i <= count; ++i) {
            const Vec3 centre = middle + i * step * Vec3::Unit(1 - axis);
            sketch.line({centre - half_line, ink}, {centre, ink}, width);
            sketch.line({centre, ink}, {centre + half_line, ink}, width);
        }
    }
}

}  // namespace simrob::host::viewer
