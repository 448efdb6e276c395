// Ogre's life cycle and render targets. This header keeps Ogre from the code that uses it.
#pragma once

#include <memory>

#include "apps/viewer/graphics/quality.hpp"
#include "apps/viewer/layout.hpp"
#include "apps/viewer/sketch.hpp"
#include "apps/viewer/window.hpp"
#include "core/model/image.hpp"
#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"
#include "io/files/file_source.hpp"

namespace simrob::host::viewer {

struct Frame {
    const Snapshot& snapshot;
    View view;
    Sketch sketch;
    Layout layout;
};

/// There can be one at a time. It owns ImGui's context, and draws the panels as they were last laid out.
/// Every failure is a SystemError.
class Renderer {
public:
    /// `window` must outlive it.
    Renderer(const Window& window, const Quality& quality);
    ~Renderer();

    /// Whether the CPU does the drawing.
    bool is_software() const;

    const Quality& quality() const { return quality_; }

    /// Call it once, before the rest. `scale` is the factor on the panels' sizes.
    void load(const World& world, FileSource& files, double scale);
    /// Call it before drawing, and whenever they change.
    void cast(const World& world, const std::vector<const RobotModel*>& robots);

    /// `resolution` is as Compositor::draw takes it.
    void draw_in_window(const Frame& frame, double resolution = 1);
    /// With no scene.
    void draw_panels_in_window(PixelSize size);
    /// Draws off the screen, so the window's size and whatever covers it do not matter.
    Image draw_image(const Frame& frame);

private:
    struct Parts;

    Quality quality_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace simrob::host::viewer
