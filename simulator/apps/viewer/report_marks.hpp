// What a controller reports, drawn over the truth: its points, paths, particles, ellipses and grid.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "core/model/report_shapes.hpp"

namespace simrob::host::viewer {

void sketch_report(Sketch& sketch, const Report& report, const ReportFrames& frames);

}  // namespace simrob::host::viewer
