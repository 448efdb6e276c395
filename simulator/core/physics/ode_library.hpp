// ODE's process-wide set-up, and conversions to and from its types.
#pragma once

#include <ode/ode.h>

#include <algorithm>

#include "core/model/math.hpp"

namespace simrob::host {

/// Call on each thread before it uses ODE. ODE's fatal errors become SystemError instead of aborting.
void start_ode();

/// Whether it has, on this thread and since the last call. It then leaves the contacts it had not reached without
/// force.
bool exact_solver_gave_up();

/// For the axis of a motor.
inline constexpr int in_world_frame = 0;

/// Row by row, each padded to four numbers.
using OdeMatrix = Eigen::Matrix<dReal, 3, 4, Eigen::RowMajor>;

inline OdeMatrix to_ode(const Mat3& matrix) {
    OdeMatrix padded = OdeMatrix::Zero();
    padded.leftCols<3>() = matrix;
    return padded;
}

inline Mat3 matrix_from_ode(const dReal* padded) {
    return Eigen::Map<const OdeMatrix>(padded).leftCols<3>();
}

inline void copy_to_ode(const Vec3& vector, dReal* target) {
    std::copy_n(vector.data(), 3, target);
}

}  // namespace simrob::host
