// What a lecturer sets: scenarios, limits and a rubric.
#pragma once

#include <optional>

#include "core/model/run_spec.hpp"
#include "io/scenario/asset_cache.hpp"
#include "tools/batch/seeds.hpp"

namespace simrob::host {

/// Seconds by a UsageClock, and bytes.
struct GradingLimits {
    double build_time = 120;
    double step_time = 1;
    double episode_time = 30;
    std::uint64_t build_memory = 2'000'000'000;
    std::uint64_t memory = 512'000'000;
    std::uint64_t submission_size = 50'000'000;  ///< unpacked
    std::uint64_t disk = 200'000'000;            ///< for a build or an episode
};

struct AssignedScenario {
    std::string name;
    std::filesystem::path file;  ///< absolute
};

/// A row of the rubric.
struct Criterion {
    std::string name;
    double points = 0;
    Value measure;                        ///< `success_rate`, or the name of a metric
    std::optional<std::size_t> scenario;  ///< otherwise all count
    std::optional<double> target;         ///< if given, the distance from it is what is measured
    double full = 1;                      ///< the value that earns all points
    double zero = 0;                      ///< the value that earns none

    bool is_success_rate() const { return measure.text == "success_rate"; }
    bool covers(std::size_t index) const { return scenario.value_or(index) == index; }
};

struct Assignment {
    std::string title;
    std::filesystem::path file;   ///< absolute
    std::filesystem::path robot;  ///< absolute; empty if each scenario keeps its own
    std::vector<AssignedScenario> scenarios;
    Seeds practice_seeds;
    std::size_t private_seed_count = 0;
    GradingLimits limits;
    std::vector<Criterion> rubric;
    std::vector<std::string> forbidden_parts;

    double points() const;
    /// One episode, with this controller for the first robot.
    RunSpec spec_of(std::size_t scenario, std::uint64_t seed, const std::filesystem::path& controller) const;
};

/// `name` is that of a folder in `bundled`, or the path of an assignment's folder or file.
Assignment load_assignment(const Value& name, const std::filesystem::path& bundled, AssetCache& assets);

}  // namespace simrob::host
