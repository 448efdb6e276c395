// Unlit, translucent marks over the scene. Lines and dots become triangles that face one view.
#pragma once

#include <array>
#include <vector>

#include "model/mesh.hpp"
#include "viewer/view.hpp"

namespace simrob::viewer {

struct Ink {
    Colour colour;
    double opacity = 1;
};

struct InkedPoint {
    Vec3 position;  ///< in the world frame
    Ink ink;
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

    /// What is drawn from now on shows through whatever stands before it.
    void draw_on_top() { first_on_top_ = corners_.size(); }
    std::size_t first_on_top() const { return std::min(first_on_top_, corners_.size()); }

    const Vec3& eye() const { return eye_; }
    /// Three for each triangle, in the order of drawing.
    const std::vector<InkedPoint>& corners() const { return corners_; }

private:
    /// Moved by some pixels in the direction `sideways`, and a little towards the eye, to stay clear of surfaces.
    InkedPoint offset(const InkedPoint& point, const Vec3& sideways, double pixels) const;

    Vec3 eye_;
    double pixel_angle_;
    std::array<Vec3, 8> dot_rim_;  ///< unit vectors in the picture's plane
    std::vector<InkedPoint> corners_;
    std::size_t first_on_top_ = SIZE_MAX;
};

}  // namespace simrob::viewer
