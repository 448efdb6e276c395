#include "core/physics/moving_body.hpp"

#include <Eigen/Eigenvalues>

namespace simrob::host {

void MovingBody::measure() {
    radius = (extent.min() - mass.centre).cwiseAbs().cwiseMax((extent.max() - mass.centre).cwiseAbs()).norm();
    if (mass.mass == infinity) return;
    Eigen::SelfAdjointEigenSolver<Mat3> moments;
    moments.computeDirect(mass.inertia, Eigen::EigenvaluesOnly);
    // Some files state a token inertia, which says nothing of the size.
    gyration = std::max(std::sqrt(std::max(moments.eigenvalues()[0], 0.0) / mass.mass), extent.sizes().minCoeff() / 5);
}

}  // namespace simrob::host
