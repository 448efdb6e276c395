#include "cli/workspace.hpp"

#include <charconv>

namespace simrob {

std::uint64_t ScenarioOptions::parsed_seed() const {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
    if (error == std::errc() && end == seed.data() + seed.size()) return number;
    throw InputError(Location::in_option("--seed " + seed), "expected a whole number from 0 to 2^64 - 1");
}

Workspace::Workspace()
    : library(files, Bundle::under(std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path())) {}

}  // namespace simrob
