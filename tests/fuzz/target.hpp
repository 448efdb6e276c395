// A fuzz target: one of our parsers, and inputs for the fuzzer to start from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace simrob::host::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// False if the parser refuses the input in its own way. Any other exception escapes, as a finding.
    bool (*accepts)(const std::string& input);
    Inputs (*seeds)();
};

template <typename Refusal, auto read>
bool accepts(const std::string& input) {
    try {
        read(input);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

std::vector<Target> value_targets();
std::vector<Target> document_targets();
std::vector<Target> mesh_targets();
std::vector<Target> message_targets();
std::vector<Target> database_targets();
std::vector<Target> ros_targets();

inline std::vector<Target> all_targets() {
    std::vector<Target> all;
    for (const auto table :
         {value_targets, document_targets, mesh_targets, message_targets, database_targets, ros_targets}) {
        const std::vector<Target> some = table();
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

}  // namespace simrob::host::fuzz
