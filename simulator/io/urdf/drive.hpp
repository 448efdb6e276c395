// The `drive` of a URDF robot, from its axles.
#pragma once

#include "io/urdf/body.hpp"
#include "io/urdf/wheels.hpp"

namespace simrob::host {

/// Throws an InputError that blames `file` if no drive steers as these axles do.
std::string drive_type(const std::vector<UrdfAxle>& axles, const Location& file);

MappingWriter write_drive(const std::string& type, const std::vector<UrdfAxle>& axles,
                          const std::vector<UrdfLink>& links);

std::vector<NamedWheel> name_wheels(const std::vector<UrdfAxle>& axles);

/// How the drive differs from the axles, in words; "" if it does not.
std::string simplification(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links);

}  // namespace simrob::host
