// For tools that take a robot, and no scenario.
#pragma once

#include "io/scenario/scenario_file.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {

/// The robot `model`, a name or its keys, stands alone in an empty world.
inline Scenario draw_lone_robot(const Value& model, const Overrides& overrides, std::uint64_t seed,
                                AssetCache& assets) {
    Value scenario = parse_yaml("{robots: [{name: robot}], physics: {step: 1ms}}", {});
    Value named = model;
    named.key = "model";
    scenario.find("robots")->children.front().put(std::move(named));
    return ScenarioFile(scenario, overrides, assets).draw(seed);
}

}  // namespace simrob::host
