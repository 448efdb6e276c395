// simrob map: writes a ROS map of a world.
#include <algorithm>

#include "apps/cli/run_options.hpp"
#include "io/results/json.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/map/ros_map.hpp"

namespace simrob::host {
namespace {

struct MapOptions {
    ScenarioOptions scenario;
    std::string out;
    std::string height = "0.3";
    std::string resolution = "0.05";
};

ExitStatus write_map(const MapOptions& options, const Console& console) {
    const RunSpec world = options.scenario.parsed();
    const PlanSettings settings = PlanSettings::parse(options.height, options.resolution);
    Workspace workspace;
    const RosMap written =
        write_ros_map({Value::scalar(world.scenario, {}), world.overrides, world.seed, settings, options.out},
                      workspace.assets, messages_to(console));
    const OccupancyMap& map = written.map;
    const auto count = [&](OccupancyMap::Cell cell) { return std::ranges::count(map.cells, cell); };
    const Json summary{{"map", options.out},
                       {"image", written.image.string()},
                       {"width", map.width},
                       {"height", map.height},
                       {"resolution", settings.resolution},
                       {"occupied", count(OccupancyMap::Cell::occupied)},
                       {"free", count(OccupancyMap::Cell::free)},
                       {"unknown", count(OccupancyMap::Cell::unknown)}};
    console.print(console.json ? to_text(summary) : as_outline(summary));
    return ExitStatus::ok;
}

}  // namespace

Subcommand map_subcommand() {
    const auto options = std::make_shared<MapOptions>();
    return {"map",
            "Write a ROS map of a world",
            {"simrob map office --out office_map.yaml", "simrob map house.glb --height 5cm..40cm --out house_map.yaml"},
            {{"WORLD", &options->scenario.name, "", "A scenario, a mesh or a map", true},
             {"-o,--out", &options->out, "FILE.yaml",
              "The map file to write. Its image is saved next to it, as FILE.pgm", true},
             {"--height", &options->height, "H|LOW..HIGH",
              "The height at which the world is mapped, such as the height of a laser (default 0.3)"},
             {"--resolution", &options->resolution, "SIZE", "The size of one map cell (default 0.05)"},
             {"--seed", &options->scenario.seed, "N", "The seed for the world's random values (default 1)"},
             {"--set", &options->scenario.overrides.values, "PATH=VALUE",
              "Change any value of the scenario, as in world.objects.world.scale=0.01"}},
            [options](const Console& console) { return write_map(*options, console); }};
}

}  // namespace simrob::host
