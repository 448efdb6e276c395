// How a surface meets tyres, sound and light.
#pragma once

namespace simrob {

struct Surface {
    double friction = 0;
    double roughness = 0;      ///< to ultrasound: 0 is a mirror, and 1 scatters it every way
    double reflectance = 0.7;  ///< the share of infrared light that it returns
    bool glass = false;        ///< light passes through
};

}  // namespace simrob
