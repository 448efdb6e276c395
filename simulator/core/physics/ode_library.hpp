// ODE's process-wide set-up, and conversions to and from its types.
#pragma once

#include <ode/ode.h>

#include "core/physics/soft_contact.hpp"

namespace simrob::host {

/// Call on each thread before it uses ODE. ODE's fatal errors become SystemError instead of aborting.
void start_ode();

/// Whether it has, on this thread and since the last call. It then leaves the contacts it had not reached without
/// force.
bool exact_solver_gave_up();

/// For the axis of a motor.
inline constexpr int in_world_frame = 0;

/// From rows that are each padded to four numbers.
inline Mat3 matrix_from_ode(const dReal* padded) {
    return Eigen::Map<const Eigen::Matrix<dReal, 3, 4, Eigen::RowMajor>>(padded).leftCols<3>();
}

inline Motion motion_from_ode(dBodyID body) {
    return {Vec3(dBodyGetLinearVel(body)), Vec3(dBodyGetAngularVel(body))};
}

dContact to_ode(const SoftContact& soft);

}  // namespace simrob::host
