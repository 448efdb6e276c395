// Ogre's life cycle and render targets. This header keeps Ogre from the code that uses it.
#pragma once

#include <memory>

#include "viewer/image.hpp"
#include "viewer/quality.hpp"
#include "viewer/sketch.hpp"
#include "viewer/viewer.hpp"
#include "viewer/window.hpp"

namespace simrob::viewer {

/// There can be one at a time. It owns ImGui's context, and draws the panel as it was last laid out.
/// Every failure is a SystemError.
class Renderer {
public:
    /// `window` must outlive it.
    Renderer(const Window& window, const Quality& quality);
    ~Renderer();

    /// Whether the CPU does the drawing.
    bool is_software() const;

    /// Call it once, before drawing.
    void load(const World& world, const std::vector<const RobotModel*>& robots, FileSource& files);

    void draw_in_window(const Snapshot& snapshot, const View& view, const Sketch& sketch);
    /// Draws off the screen, so the window's size and whatever covers it do not matter.
    Image draw_image(const Snapshot& snapshot, const View& view, const Sketch& sketch, PixelSize size);

private:
    struct Parts;

    const Window& window_;
    Quality quality_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace simrob::viewer
