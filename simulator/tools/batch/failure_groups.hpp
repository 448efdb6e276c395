// Failed episodes, sorted by why they failed.
#pragma once

#include <map>

#include "tools/batch/seeds.hpp"

namespace simrob::host {

/// Failures whose reasons differ only in their numbers.
struct FailureGroup {
    std::string cause;  ///< as the first of them has it
    Seeds seeds;
    bool can_be_drawn = true;  ///< false if the first of them never started, or took the simulator with it
};

class FailureGroups {
public:
    /// Only the first line of `reason` counts.
    void add(const std::string& reason, std::uint64_t seed, bool can_be_drawn = true);
    std::vector<FailureGroup> commonest_first() const;

private:
    std::vector<FailureGroup> groups_;
    std::map<std::string, std::size_t> indices_;
};

}  // namespace simrob::host
