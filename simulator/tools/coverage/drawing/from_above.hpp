// Maps of the floor around a robot, with x to the right.
#pragma once

#include "tools/coverage/coverage.hpp"
#include "tools/coverage/drawing/panel.hpp"

namespace simrob::host::coverage {

/// A square that holds both maps, so that they have one scale. The two may be the same.
Eigen::AlignedBox2d square_around(const Coverage& first, const Coverage& second);

/// Who sees the target where, and the blind bearings.
Panel draw_from_above(std::string_view heading, const Coverage& coverage, const Eigen::AlignedBox2d& square);

/// What the second layout gains and loses.
Panel draw_change(const Coverage& first, const Coverage& second, const Eigen::AlignedBox2d& square);

}  // namespace simrob::host::coverage
