// Unlit, translucent marks over the scene. Lines and dots become triangles that face one view.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/model/mesh.hpp"
#include "tools/cameras/view.hpp"

namespace simrob::host::viewer {

struct Ink {
    Colour colour;
    double opacity = 1;
};

struct InkedPoint {
    Vec3 position;  ///< in the world frame
    Ink ink;
};

/// What a colour in the picture means.
struct LegendEntry {
    enum class Symbol { dot, rimmed_dot, line, area };

    std::string meaning;
    Colour colour;
    Symbol symbol = Symbol::dot;
};

class Sketch {
public:
    /// A pixel is `1 / picture_height` of the picture's height.
    Sketch(const View& view, double picture_height);

    void triangle(const InkedPoint& first, const InkedPoint& second, const InkedPoint& third);
    void line(const InkedPoint& from, const InkedPoint& to, double width);  ///< width in pixels
    void dot(const InkedPoint& centre, double diameter);                    ///< diameter in pixels
    /// The edges of a box that is given in the frame `pose`.
    void outline(const Bounds& box, const Pose& pose, const Ink& ink, double width);

    /// An opaque triangle, which hides and is hidden as the world's own are.
    void solid(const std::array<Vec3, 3>& corners, const Colour& colour);
    /// The same, with a colour at each corner.
    void shaded_solid(const InkedPoint& first, const InkedPoint& second, const InkedPoint& third);
    /// A small opaque square that faces the eye. Thousands cost little.
    void marker(const Vec3& centre, const Colour& colour, double pixels);
    /// How many pixels high something at a point looks, for each metre of it.
    double pixels_per_metre(const Vec3& point) const { return 1 / (pixel_angle_ * (point - eye_).norm()); }

    /// What is drawn from now on shows through whatever stands before it.
    void draw_on_top() { first_on_top_ = corners_.size(); }
    std::size_t first_on_top() const { return std::min(first_on_top_, corners_.size()); }

    /// Say it with each mark, so that the legend has just what is drawn. A meaning is listed once.
    void label(std::string_view meaning, const Colour& colour, LegendEntry::Symbol symbol = LegendEntry::Symbol::dot);
    const std::vector<LegendEntry>& legend() const { return legend_; }

    const Vec3& eye() const { return eye_; }
    /// Three for each triangle, in the order of drawing.
    const std::vector<InkedPoint>& corners() const { return corners_; }
    const std::vector<InkedPoint>& solid_corners() const { return solid_corners_; }

private:
    /// Moved by some pixels in the direction `sideways`, and a little towards the eye, to stay clear of surfaces.
    InkedPoint offset(const InkedPoint& point, const Vec3& sideways, double pixels) const;

    Vec3 eye_;
    double pixel_angle_;
    std::array<Vec3, 8> dot_rim_;  ///< unit vectors in the picture's plane
    std::vector<InkedPoint> corners_;
    std::vector<InkedPoint> solid_corners_;
    std::vector<LegendEntry> legend_;
    std::size_t first_on_top_ = SIZE_MAX;
};

}  // namespace simrob::host::viewer
