// A scenario's key `ontology`.
#pragma once

#include "io/scenario/asset_cache.hpp"
#include "io/scenario/overrides.hpp"

namespace simrob::host {

/// For a file that should be YAML. It goes by the extension.
void refuse_ontology_file(const std::filesystem::path& path);

/// Lays the scenario's `places`, `profiles`, `people` and `moods` over those of its ontology, if it has one. Of the
/// overrides, it applies only those that choose the ontology. The key itself stays.
void unfold_ontology(Value& scenario, const Overrides& overrides, AssetCache& assets);

}  // namespace simrob::host
