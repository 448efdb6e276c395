// One trial: the real readers read a scenario, and we note what they expect of one value in it.
#pragma once

#include <cstdint>

#include "tools/schema/format.hpp"

namespace simrob::host {

class AssetCache;

/// A scenario, and the place of one value in it.
class Site {
public:
    /// The whole scenario.
    explicit Site(Value scenario) : scenario_(std::move(scenario)) {}

    const Value& value() const;

    /// The same place, in a scenario that has `replacement` there.
    Site with(Value replacement) const;
    Site child(std::size_t index) const;
    /// An entry of this mapping. It is added if it is missing.
    Site entry(const std::string& key) const;
    Site parent() const;

    struct Findings;
    /// Reads the scenario as far as its first error. `seed` is for its random values.
    Findings read(AssetCache& assets, std::uint64_t seed) const;

private:
    Value& own_value();

    Value scenario_;
    std::vector<std::size_t> path_;  ///< the index of a child at each level
};

struct Site::Findings {
    struct Key {
        std::string name;
        std::optional<NumberRule> rule = {};
        std::optional<DefaultValue> fallback = {};
    };

    Forms forms;
    bool was_judged = false;      ///< a reader expected some form of the value
    bool child_was_read = false;  ///< the same for one of its items or entries
    std::vector<Key> keys;        ///< that a reader asked for
    bool refuses_other_keys = false;
    std::string noun_of_keys;  ///< if a reader looked its key up among fixed names, as for a task
};

}  // namespace simrob::host
