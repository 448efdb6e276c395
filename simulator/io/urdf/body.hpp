// The body, looks and mass of a URDF robot, as the keys of a robot file. The links are in the robot's frame.
#pragma once

#include "io/urdf/links.hpp"
#include "io/yaml/mapping_writer.hpp"

namespace simrob::host {

/// A wheel of the drive, under the name that it has there.
struct NamedWheel {
    std::string name;
    std::size_t link = 0;
    Vec3 hub;
    double heading = 0;  ///< as Wheel::heading
};

/// Writes `body`, `looks`, `mass`, `centre_of_mass` and `inertia`.
void write_urdf_body(const std::vector<UrdfLink>& links, const std::vector<NamedWheel>& wheels, double wheel_radius,
                     MappingWriter& robot);

/// The same for links that are fixed to each other, and carry no wheels. They are in the frame of the piece that
/// they make, whose `name` is "" for the body.
void write_urdf_piece(const std::vector<UrdfLink>& links, const std::string& name, MappingWriter& piece,
                      MappingWriter& robot);

}  // namespace simrob::host
