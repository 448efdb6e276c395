#include "tools/map/ros_map.hpp"

#include <fmt/format.h>

#include "core/episode/episode.hpp"
#include "io/files/output_path.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {
namespace {

/// Both files have it as their first comment.
constexpr std::string_view map_mark = "# Written by simrob map";

/// A scenario, or a map that a robot made, has the same kind of name and cannot be made again.
void check_map_output(const std::filesystem::path& path) {
    const Location location = Location::in_option("--out");
    check_parent_folder(path, location);
    std::error_code ignored;
    if (exists(path, ignored) && start_of_file(path, 2 * map_mark.size()).find(map_mark) == std::string::npos) {
        throw InputError(
            location,
            fmt::format(
                "this would overwrite '{}', which this command did not write; choose a new name, or delete it first",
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
        map_mark, heights, to_text(Json(image.filename().string())), settings.resolution, map.origin.position.x(),
        map.origin.position.y());
}

}  // namespace

RosMap write_ros_map(const MapRequest& request, AssetCache& assets, const Messages& messages) {
    const std::string extension = lower_case(request.out.extension().string());
    if (extension != ".yaml" && extension != ".yml")
        throw InputError(Location::in_option("--out " + request.out.string()), "end the name with .yaml");
    const std::filesystem::path image = std::filesystem::path(request.out).replace_extension(".pgm");
    check_map_output(request.out);
    check_map_output(image);

    const Episode episode(ScenarioFile(request.world, request.overrides, assets).draw(request.seed));
    messages.warn(assets.take_warnings());
    std::vector<Vec2> starts;
    for (const RobotSnapshot& robot : episode.snapshot().robots) {
        starts.emplace_back(robot.links.front().position.head<2>());
    }
    OccupancyMap map = draw_floor_plan(episode.scenario().world, starts, request.settings);
    if (std::ranges::count(map.cells, OccupancyMap::Cell::occupied) == 0)
        messages.warn({"nothing stands at this height; try another --height"});
    write_whole_file(image, map_as_pgm(map));
    write_whole_file(request.out, map_as_yaml(map, image, request.settings));
    return {std::move(map), image};
}

}  // namespace simrob::host
