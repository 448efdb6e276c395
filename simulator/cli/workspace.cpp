#include "cli/workspace.hpp"

#include <charconv>

namespace simrob {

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
         {"--duration", &overrides.duration, "S", "The most simulated time, such as 30 or 2min"},
         {"--robot", &overrides.robots, "[NAME=]R", "Another model, YAML or URDF, for the first or the named robot"},
         {"--controller", &overrides.controllers, "[NAME=]C", "A bundled controller, or the path of a .so or .py file"},
         {"--param", &overrides.params, "[NAME.]KEY=VALUE", "A controller parameter"},
         {"--set", &overrides.values, "PATH=VALUE", "Any value, as in robots.baja.sensors.rear.pitch=15deg"}});
}

std::filesystem::path installation_prefix() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

Workspace::Workspace() : library(files, Bundle::under(installation_prefix())) {}

}  // namespace simrob
