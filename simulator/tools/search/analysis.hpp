// Takes a winning layout apart: what each sensor adds, how exactly it must be mounted, and where the runs fail.
#pragma once

#include "tools/batch/summary.hpp"
#include "tools/search/search.hpp"

namespace simrob::host::search {

/// Something done to one sensor.
struct SensorChange {
    std::string key;    ///< for JSON
    std::string words;  ///< "aimed 3° wrong"
    Measurement measured;
};

struct SensorFindings {
    PlacedSensor sensor;
    std::vector<SensorChange> changes;  ///< removed, dead, and then the errors of its mount
};

/// Failures with one cause, which ended in the same state of the controller.
struct FailureSite {
    std::string state;  ///< "" if it reports none
    std::string cause;
    Seeds seeds;
};

/// All under the study's stress.
struct Analysis {
    std::size_t finalist = 0;
    Measurement whole;  ///< on the seeds that the changes get
    std::vector<SensorFindings> sensors;
    std::size_t failures = 0;        ///< on all the fresh seeds
    std::vector<FailureSite> sites;  ///< of the first of those, the commonest first
};

/// Of the first winner with the start's count of sensors, or the nearest count. None unless sensors are placed by
/// episodes.
std::optional<Analysis> analyse(const Study& study, const Findings& findings, Scorer& scorer, const ResultStore& store);

}  // namespace simrob::host::search
