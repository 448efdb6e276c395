#include "apps/cli/run_options.hpp"

#include "core/model/parallel.hpp"

#include <charconv>
#include "core/model/units.hpp"

namespace simrob::host {

RunSpec ScenarioOptions::parsed() const {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
    if (error == std::errc() && end == seed.data() + seed.size()) return {name, number, overrides.parsed()};
    throw InputError(Location::in_option("--seed " + seed), "expected a whole number from 0 to 2^64 - 1");
}

void ScenarioOptions::add_to(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--seed", &seed, "N", "The seed for the world's random values and the noise (default 1)"},
         {"--duration", &overrides.duration, "S", "The maximum simulated time, such as 30 or 2min"},
         {"--robot", &overrides.robots, "[NAME=]R",
          "Use this model (bundled, YAML or URDF) for the first robot, or for the robot NAME"},
         {"--controller", &overrides.controllers, "[NAME=]C", "A bundled controller, or the path of a .so or .py file"},
         {"--param", &overrides.params, "[NAME.]KEY=VALUE", "Set a controller parameter"},
         {"--set", &overrides.values, "PATH=VALUE",
          "Change any value of the scenario, as in robots.baja.sensors.rear.pitch=15deg"}});
}

RunSpec HostingOptions::applied_to(RunSpec spec) const {
    spec.limits = limits.parsed();
    spec.in_process = in_process;
    return spec;
}

void HostingOptions::add_to(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--in-process", &in_process, "",
          "Run controllers inside simrob's own process, without limits. Use this with a debugger"},
         {"--step-budget", &limits.step_budget, "S", "The maximum time for one step of a controller (default 1s)"},
         {"--memory-limit", &limits.memory_limit, "SIZE", "The maximum memory for a controller (default 1GB)"}});
}

std::size_t parse_jobs(const std::string& typed) {
    if (!typed.empty()) return rule::number.between(1, 256).read_whole(option_value("-j", typed));
    return usable_cores();
}

}  // namespace simrob::host
