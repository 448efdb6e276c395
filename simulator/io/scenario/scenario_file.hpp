// Scenario files. `extends` and overrides apply once; random values are drawn for each seed.
#pragma once

#include <cstdint>

#include "core/model/scenario.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/scenario/overrides.hpp"

namespace simrob::host {

class ScenarioFile {
public:
    /// `source` is a bundled name, a mapping, or the path of a scenario, mesh or map. `assets` must outlive this.
    ScenarioFile(const Value& source, const Overrides& overrides, AssetCache& assets);

    Scenario draw(std::uint64_t seed) const;
    /// What that is read from: it holds no chance, repeat or expression, and its robots hold their models' keys.
    Value draw_tree(std::uint64_t seed) const;

private:
    AssetCache& assets_;
    Value tree_;
};

/// The `source` for RunSpec::scenario.
Value scenario_source(const std::string& text);

Scenario read_drawn_scenario(const Value& tree, std::uint64_t seed, AssetCache& assets);

}  // namespace simrob::host
