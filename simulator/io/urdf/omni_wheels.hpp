// The wheels of an omni drive in a URDF: three or more, round a circle, with their axles towards its centre.
#pragma once

#include "io/urdf/body.hpp"
#include "io/urdf/plugins.hpp"

namespace simrob::host {

struct OmniLayout {
    std::vector<NamedWheel> wheels;  ///< anticlockwise from the front; their hubs are measured from the origin
    Vec3 origin;                     ///< on the ground, amid them
    double track = 0;
    double radius = 0;
    double width = 0;

    MappingWriter write_drive(const std::vector<UrdfLink>& links, const StatedDrive& stated) const;
};

/// Nothing if the robot, with z up, stands on no such circle. Throws an InputError if its wheels are unevenly spaced.
std::optional<OmniLayout> find_omni_layout(const std::vector<UrdfLink>& links);

}  // namespace simrob::host
