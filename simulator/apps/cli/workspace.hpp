// What every command that reads a scenario starts from.
#pragma once

#include <cstdint>
#include <string>

#include "apps/cli/subcommand.hpp"
#include "apps/cli/tracked_files.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/scenario/overrides.hpp"
#include "runtime/control/hosting.hpp"
#include "runtime/platform/installation.hpp"

namespace simrob::host {

struct ScenarioOptions {
    std::string name;
    std::string seed = "1";
    Overrides overrides;

    Value source() const { return Value::scalar(name, {}); }
    std::uint64_t parsed_seed() const;

    /// All but the name.
    void add_to(std::vector<Option>& options);
};

/// How controllers are run.
struct HostingOptions {
    bool in_process = false;
    std::string step_budget;
    std::string memory_limit;

    Hosting parsed() const;
    /// Those that were given, as options of `simrob run`.
    std::vector<std::string> limits() const;
    void add_to(std::vector<Option>& options);
};

/// The value of -j, or if that is empty the number of cores that this process may use.
std::size_t parse_jobs(const std::string& typed);

/// The user's disk, and what is bundled with this program.
struct Workspace {
    Workspace();

    TrackedFiles files;
    AssetCache assets;
};

}  // namespace simrob::host
