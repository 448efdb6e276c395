// For a library of your own sensor, drive and task kinds. docs/kinds.md explains it.
//
// Derive from Sensor, RangeSensor, Drive or Task, and register the class with Registered. SimRob's own kinds are
// written in the same way. All names are in simrob::host.
#pragma once

#include <fmt/format.h>

#include "core/physics/drive.hpp"
#include "core/sensors/range_sensor.hpp"
#include "core/tasks/task.hpp"
#include "simrob_kinds_mark.h"

/// Tells SimRob which headers the library was built with.
extern "C" [[gnu::used, gnu::visibility("default")]] inline const char simrob_kinds_mark[] =
    SIMROB_KINDS_MARK;  // NOLINT
