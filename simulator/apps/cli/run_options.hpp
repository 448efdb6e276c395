// The options that commands which read a scenario, or run controllers, have in common.
#pragma once

#include "apps/cli/subcommand.hpp"

namespace simrob::host {

struct ScenarioOptions {
    std::string name;
    std::string seed = "1";
    TypedOverrides overrides;

    RunSpec parsed() const;
    /// All but the name.
    void add_to(std::vector<Option>& options);
};

/// How controllers are run.
struct HostingOptions {
    bool in_process = false;
    TypedLimits limits;

    RunSpec applied_to(RunSpec spec) const;
    void add_to(std::vector<Option>& options);
};

/// The value of -j, or if that is empty the number of cores that this process may use.
std::size_t parse_jobs(const std::string& typed);

}  // namespace simrob::host
