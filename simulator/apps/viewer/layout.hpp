// Where the scene and the panels lie in a picture. Panels stand beside the scene, so that they hide none of it.
#pragma once

#include <cmath>

#include "core/model/math.hpp"
#include "tools/cameras/framing.hpp"

namespace simrob::host::viewer {

/// In pixels, from the top left.
struct Area {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool contains(const Vec2& pixel) const {
        return pixel.x() >= left && pixel.x() < left + width && pixel.y() >= top && pixel.y() < top + height;
    }
    /// As View::project gives it.
    Vec2 from_middle(const Vec2& pixel) const {
        return (pixel - Vec2(left + width / 2.0, top + height / 2.0)) / height;
    }
};

struct Layout {
    struct Parts {
        bool panels = false;
        bool plots = false;
        bool timeline = false;
    };

    /// `factor` is on every size, for fine screens. A part that is not shown has no area.
    Layout(PixelSize whole, double factor, const Parts& shown) : size(whole), scale(factor) {
        const auto pixels = [&](bool is_shown, int standard, int most) {
            return shown.panels && is_shown ? std::min(static_cast<int>(std::lround(standard * scale)), most) : 0;
        };
        bar = {0, 0, size.width, pixels(true, 44, size.height / 4)};
        const int side_width = pixels(true, 310, size.width / 2);
        const int timeline_height = pixels(shown.timeline, 48, size.height / 4);
        timeline = {0, size.height - timeline_height, size.width, timeline_height};
        side = {size.width - side_width, bar.height, side_width, timeline.top - bar.height};
        const int plots_height = pixels(shown.plots, 140, size.height / 4);
        plots = {0, timeline.top - plots_height, side.left, plots_height};
        scene = {0, bar.height, side.left, plots.top - bar.height};
    }

    PixelSize size;
    double scale;
    Area bar;
    Area side;
    Area timeline;
    Area plots;
    Area scene;
};

}  // namespace simrob::host::viewer
