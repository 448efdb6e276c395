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
    Sketch(const View& view, int picture_height);

    void triangle(const InkedPoint& first, const InkedPoint& second, const InkedPoint& third);
    void line(const InkedPoint& from, const InkedPoint& to, double width);  ///< width in pixels
    void dot(const InkedPoint& centre, double diameter);                    ///< diameter in pixels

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
};

}  // namespace simrob::viewer
