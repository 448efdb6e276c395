// A window with its renderer, kept in step with a presenter's source.
#pragma once

#include "apps/viewer/graphics/renderer.hpp"
#include "apps/viewer/panels/panels.hpp"

namespace simrob::host::viewer {

class RenderWindow {
public:
    /// The window is hidden at first. `on_software` is the quality if the CPU does the drawing.
    RenderWindow(const PlaybackSource& source, FileSource& files, PixelSize size, double scale,
                 const Quality& on_software);

    Window& window() { return window_; }
    Renderer& renderer() { return *renderer_; }

    /// Lays out the panels, which act on what the user did to them, and gives what is then to be drawn.
    Frame compose(Presenter& presenter, PixelSize size, Medium medium, double frame_rate = 0);
    /// The same for a picture that stands alone, since panels take some frames to find their sizes.
    Frame compose_settled(Presenter& presenter, PixelSize size, Medium medium);

private:
    void open_renderer();

    const PlaybackSource& source_;
    FileSource& files_;
    double scale_;
    Quality on_software_;
    Window window_;
    std::unique_ptr<Renderer> renderer_;
    Revisions drawn_;
};

}  // namespace simrob::host::viewer
