#include "apps/cli/workspace.hpp"

#include "core/model/parallel.hpp"

#include <charconv>
#include "core/model/units.hpp"

namespace simrob::host {

std::uint64_t ScenarioOptions::parsed_seed() const {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
    if (error == std::errc() && end == seed.data() + seed.size()) return number;
    throw InputError(Location::in_option("--seed " + seed), "expected a whole number from 0 to 2^64 - 1");
}

void ScenarioOptions::add_to(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--seed", &seed, "N", "Picks the random world and the noise (default 1)"},
         {"--duration", &overrides.duration, "S", "The longest that it runs, such as 30 or 2min"},
         {"--robot", &overrides.robots, "[NAME=]R", "Another model, YAML or URDF, for the first or the named robot"},
         {"--controller", &overrides.controllers, "[NAME=]C", "A bundled controller, or the path of a .so or .py file"},
         {"--param", &overrides.params, "[NAME.]KEY=VALUE", "A controller parameter"},
         {"--set", &overrides.values, "PATH=VALUE", "Any value, as in robots.baja.sensors.rear.pitch=15deg"}});
}

Hosting HostingOptions::parsed() const {
    Hosting hosting{installation_prefix(), in_process};
    if (!step_budget.empty()) {
        const Value typed = Value::scalar(step_budget, Location::in_option("--step-budget " + step_budget));
        hosting.step_budget = rule::time.between(0.02, 1e6).read(typed);
    }
    if (!memory_limit.empty()) {
        hosting.most_memory =
            read_byte_size(Value::scalar(memory_limit, Location::in_option("--memory-limit " + memory_limit)));
    }
    return hosting;
}

std::vector<std::string> HostingOptions::limits() const {
    std::vector<std::string> words;
    if (!step_budget.empty()) words.insert(words.end(), {"--step-budget", step_budget});
    if (!memory_limit.empty()) words.insert(words.end(), {"--memory-limit", memory_limit});
    return words;
}

void HostingOptions::add_to(std::vector<Option>& options) {
    options.insert(options.end(),
                   {{"--in-process", &in_process, "", "Run controllers without isolation or limits, for a debugger"},
                    {"--step-budget", &step_budget, "S", "The most time for one step of a controller (default 1s)"},
                    {"--memory-limit", &memory_limit, "SIZE", "The most memory for a controller (default 1GB)"}});
}

std::size_t parse_jobs(const std::string& typed) {
    if (!typed.empty())
        return rule::number.between(1, 256).read_whole(Value::scalar(typed, Location::in_option("-j " + typed)));
    return usable_cores();
}

Workspace::Workspace() : assets(files, Bundle::under(installation_prefix())) {}

}  // namespace simrob::host
