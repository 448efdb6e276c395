// The `drive` of a URDF robot, from its axles.
#pragma once

#include "io/urdf/body.hpp"
#include "io/urdf/plugins.hpp"
#include "io/urdf/wheels.hpp"

namespace simrob::host {

struct DriveLayout {
    /// `chosen` is the user's "skid", "mecanum" or "ackermann", or empty. Throws an InputError that blames `file` if no
    /// drive steers as these axles do.
    DriveLayout(std::vector<UrdfAxle> found, const std::string& chosen, const Location& file);

    std::vector<UrdfAxle> axles;
    std::string type;
    std::string steered;  ///< "front", "rear" or "all", for a car

    /// The one whose track and wheels all get.
    const UrdfAxle& main_axle() const {
        return steered == "rear" || axles.back().track() == 0 ? axles.front() : axles.back();
    }
    /// Where the robot's origin belongs, in the frame of the axles.
    Vec3 origin() const;
    std::vector<NamedWheel> wheels() const;
};

/// By their names, their rollers or their drive plugin.
bool have_rollers(std::span<const std::size_t> wheels, const std::vector<UrdfLink>& links, const StatedDrive& stated);

/// The limits that a wheel's joint and the drive plugin state.
void write_drive_limits(const UrdfJoint& joint, double wheel_radius, const StatedDrive& stated, MappingWriter& drive);

/// Tells `assets` how the drive differs from the file.
MappingWriter write_drive(const DriveLayout& layout, const std::vector<UrdfLink>& links, const StatedDrive& stated,
                          AssetCache& assets);

}  // namespace simrob::host
