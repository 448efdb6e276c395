// Tries an assignment before it is set: on its reference solution, its starter, and a robot that does nothing.
#pragma once

#include "tools/grade/marking.hpp"

namespace simrob::host {

/// One piece of work, and what it ought to earn.
struct Probe {
    enum class Role { reference, partial, starter, idle };

    Role role = Role::idle;
    std::filesystem::path path;
};

struct ProbeResult {
    Probe probe;
    double points = 0;
    std::string complaint;  ///< empty if it earned what it ought to
};

struct AssignmentCheck {
    std::string title;
    double out_of = 0;
    Seeds seeds;
    std::vector<ProbeResult> results;

    bool has_passed() const;
    std::string as_text() const;
    std::string as_json() const;
};

/// `solutions` is the folder with those named reference* and partial*; empty for the usual one. `reference`, unless it
/// is empty, stands in for the former. Throws InputError without a reference or a starter.
std::vector<Probe> find_probes(const Assignment& assignment, std::filesystem::path solutions,
                               const std::filesystem::path& reference, const std::filesystem::path& prefix);

/// Adds them to the request. A Python file goes into `scratch` with the others, so that it can import the starter and
/// replace only a part of it.
void hand_in(const std::vector<Probe>& probes, const std::filesystem::path& scratch, GradingRequest& request);

/// `marks` are those of the probes, in their order.
AssignmentCheck judge_probes(const std::vector<Probe>& probes, const ClassMarks& marks);

}  // namespace simrob::host
