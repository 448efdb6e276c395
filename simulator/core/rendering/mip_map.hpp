// A texture at every size from whole down to one texel, so that a far picture blurs and does not sparkle.
#pragma once

#include <vector>

#include "core/model/image.hpp"
#include "core/model/math.hpp"

namespace simrob::host {

/// Red, green and blue, and a fourth number that makes it quick to compute with.
using Rgb = Eigen::Array4f;

class MipMap {
public:
    explicit MipMap(const Image& image);

    /// From 0 to 1, with u and v as for Image::colour_at. `blur` is the width to average over, in the same units.
    Rgb colour_at(float u, float v, float blur) const;

private:
    std::vector<Image> levels_;
    float texels_across_;
};

}  // namespace simrob::host
