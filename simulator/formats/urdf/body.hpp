// The body, looks and mass of a URDF robot, as the keys of a robot file. The links are in the robot's frame.
#pragma once

#include "formats/mapping_writer.hpp"
#include "formats/urdf/links.hpp"

namespace simrob {

/// A wheel of the drive, under the name that it has there.
struct NamedWheel {
    std::string name;
    std::size_t link = 0;
    Vec3 hub;
};

/// Writes `body`, `looks`, `mass`, `centre_of_mass` and `inertia`.
void write_urdf_body(const std::vector<UrdfLink>& links, const std::vector<NamedWheel>& wheels, double wheel_radius,
                     MappingWriter& robot);

}  // namespace simrob
