#include "tools/coverage/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/scenario/lone_robot.hpp"
#include "tools/coverage/report.hpp"

namespace simrob::host::coverage {
namespace {

std::string layout_name(const LayoutChoice& choice) {
    Words all;
    for (const auto* list : {&choice.values, &choice.changes}) {
        for (const Setting& setting : *list) {
            all.push_back(to_text(setting));
        }
    }
    return all.empty() ? choice.model : fmt::format("{} with {}", choice.model, fmt::join(all, ", "));
}

RobotDescription load_layout(const LayoutChoice& choice, std::uint64_t seed, AssetCache& assets) {
    Overrides overrides;
    for (const Setting& setting : choice.values) {
        overrides.robot_values.push_back({"--set", setting});
    }
    for (const Setting& setting : choice.changes) {
        overrides.robot_values.push_back({"--change", setting});
    }
    return draw_lone_robot(Value::scalar(choice.model, {}), overrides, seed, assets).robots.front().description;
}

}  // namespace

std::vector<Layout> measure_layouts(const Request& request, AssetCache& assets, const Messages& messages) {
    std::vector<RobotDescription> robots;
    robots.reserve(request.layouts.size());
    for (const LayoutChoice& choice : request.layouts) {
        robots.push_back(load_layout(choice, request.seed, assets));
    }
    messages.warn(assets.take_warnings());

    Settings settings = settings_for(robots, request.target, request.within);
    settings.cell = request.cell.value_or(settings.cell);
    settings.has_floor = request.has_floor;
    std::vector<Layout> layouts;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        layouts.push_back(
            {layout_name(request.layouts[i]), measure(robots[i], settings), measure_side_views(robots[i], settings)});
        messages.warn(warnings_about(layouts.back()));
    }
    return layouts;
}

}  // namespace simrob::host::coverage
