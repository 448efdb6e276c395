// Scenario files. `extends` and overrides apply once; random values are drawn for each seed.
#pragma once

#include <cstdint>

#include "formats/library.hpp"
#include "formats/overrides.hpp"
#include "model/scenario.hpp"

namespace simrob {

class ScenarioFile {
public:
    /// `source` is a bundled name, a mapping, or the path of a scenario, mesh or map. `library` must outlive this.
    ScenarioFile(const Value& source, const Overrides& overrides, Library& library);

    Scenario draw(std::uint64_t seed) const;
    /// What that is read from: it holds no chance, repeat or expression, and its robots hold their models' keys.
    Value draw_tree(std::uint64_t seed) const;

private:
    Library& library_;
    Value tree_;
};

Scenario read_drawn_scenario(const Value& tree, std::uint64_t seed, Library& library);

}  // namespace simrob
