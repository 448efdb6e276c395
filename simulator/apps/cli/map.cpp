// simrob map: writes a ROS map of a world.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "apps/cli/workspace.hpp"
#include "core/episode/episode.hpp"
#include "io/results/json.hpp"
#include "io/scenario/scenario_file.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/map/floor_plan.hpp"

namespace simrob::host {
namespace {

/// Both files have it as their first comment.
constexpr std::string_view map_mark = "# Written by simrob map";

struct MapOptions {
    ScenarioOptions scenario;
    std::string out;
    std::string height = "0.3";
    std::string resolution = "0.05";
};

/// A scenario, or a map that a robot made, has the same kind of name and cannot be made again.
void check_map_output(const std::filesystem::path& path) {
    const Location location = Location::in_option("--out");
    std::error_code ignored;
    if (path.has_parent_path() && !is_directory(path.parent_path(), ignored))
        throw InputError(location,
                         fmt::format("there is no folder '{}'; create it first", path.parent_path().string()));
    if (!exists(path, ignored)) return;
    std::string start(2 * map_mark.size(), '\0');
    if (is_regular_file(path, ignored)) std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start.find(map_mark) == std::string::npos) {
        throw InputError(location, fmt::format("this would write over '{}', which this command did not write; choose a "
                                               "new name, or delete it first",
                                               path.string()));
    }
}

/// In the greys of ROS's map_saver.
std::string map_as_pgm(const OccupancyMap& map) {
    constexpr std::array<unsigned char, 3> greys{254, 0, 205};  // as OccupancyMap::Cell
    std::string bytes = fmt::format("P5\n{}\n{} {}\n255\n", map_mark, map.width, map.height);
    for (int row = map.height - 1; row >= 0; --row) {
        for (int column = 0; column < map.width; ++column) {
            bytes += static_cast<char>(greys[static_cast<std::size_t>(map.at(column, row))]);
        }
    }
    return bytes;
}

std::string map_as_yaml(const OccupancyMap& map, const std::filesystem::path& image, const PlanSettings& settings) {
    const std::string heights = settings.low == settings.high
                                    ? fmt::format("at a height of {:g} m", settings.low)
                                    : fmt::format("for heights from {:g} to {:g} m", settings.low, settings.high);
    return fmt::format(
        "{}, {}.\nimage: {}resolution: {:.10g}\norigin: [{:.10g}, {:.10g}, 0.0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n",
        map_mark, heights, to_text(image.filename().string()), settings.resolution, map.origin.position.x(),
        map.origin.position.y());
}

ExitStatus write_map(const MapOptions& options, const Console& console) {
    const PlanSettings settings = PlanSettings::parse(options.height, options.resolution);
    const std::filesystem::path description = options.out;
    if (const std::string extension = lower_case(description.extension().string());
        extension != ".yaml" && extension != ".yml")
        throw InputError(Location::in_option("--out " + options.out), "end the name with .yaml");
    const std::filesystem::path image = std::filesystem::path(description).replace_extension(".pgm");
    check_map_output(description);
    check_map_output(image);

    Workspace workspace;
    const ScenarioFile file(options.scenario.source(), options.scenario.overrides, workspace.assets);
    const Episode episode(file.draw(options.scenario.parsed_seed()));
    console.warn(workspace.assets.take_warnings());
    std::vector<Vec2> starts;
    for (const RobotSnapshot& robot : episode.snapshot().robots) {
        starts.emplace_back(robot.links.front().position.head<2>());
    }
    const OccupancyMap map = draw_floor_plan(episode.scenario().world, starts, settings);
    const auto count = [&](OccupancyMap::Cell cell) { return std::ranges::count(map.cells, cell); };
    const Json summary{{"map", description.string()},
                       {"image", image.string()},
                       {"width", map.width},
                       {"height", map.height},
                       {"resolution", settings.resolution},
                       {"occupied", count(OccupancyMap::Cell::occupied)},
                       {"free", count(OccupancyMap::Cell::free)},
                       {"unknown", count(OccupancyMap::Cell::unknown)}};
    if (summary["occupied"] == 0) console.warn({"nothing stands at this height; try another --height"});

    write_whole_file(image, map_as_pgm(map));
    write_whole_file(description, map_as_yaml(map, image, settings));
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
             {"-o,--out", &options->out, "FILE.yaml", "Where to write it. Its image goes beside it, as FILE.pgm", true},
             {"--height", &options->height, "H|LOW..HIGH",
              "Where the world is cut, such as at a laser's height (default 0.3)"},
             {"--resolution", &options->resolution, "SIZE", "Of a cell (default 0.05)"},
             {"--seed", &options->scenario.seed, "N", "Picks the random world (default 1)"},
             {"--set", &options->scenario.overrides.values, "PATH=VALUE",
              "Any value, as in world.objects.world.scale=0.01"}},
            [options](const Console& console) { return write_map(*options, console); }};
}

}  // namespace simrob::host
