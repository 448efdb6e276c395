#include "apps/cli/window/start_catalogue.hpp"

#include <algorithm>
#include <map>

#include "runtime/platform/installation.hpp"
#include "tools/starter/catalogue.hpp"

namespace simrob::host {

std::vector<StartItem> start_items(std::string_view noun) {
    const std::map<std::string_view, std::vector<std::string>> first_ones{
        {"scenario", {"parking", "office", "line", "errands", "convoy", "crossing", "tetra_l3j", "village"}},
        {"assignment",  // the weeks of the course
         {"line_following", "pid_control", "wall_following", "odometry", "maze", "path_planning", "mapping",
          "kalman_filter", "particle_filter", "camera_line", "fetch_and_carry", "parking"}},
        {"robot", {"pioneer", "puck", "camera_rover", "jackal", "minibaja"}}};
    const std::vector<std::string>& order = first_ones.at(noun);
    const std::filesystem::path prefix = installation_prefix();
    const std::filesystem::path pictures =
        prefix / "share/simrob/worlds/pictures" / (noun == "assignment" ? "assignments" : "");
    const std::vector<CatalogueSection> sections = bundled_catalogue(prefix);

    const auto rank = [&](const StartItem& item) { return std::pair(std::ranges::find(order, item.name), item.name); };
    std::vector<StartItem> items;
    for (const CatalogueEntry& entry : std::ranges::find(sections, noun, &CatalogueSection::noun)->entries) {
        const bool suits_starter = noun != "robot" || std::ranges::count(order, entry.name) > 0;
        if (!suits_starter) continue;
        items.push_back({entry.name, entry.summary(prefix), pictures / (entry.name + ".jpg")});
        std::erase(items.back().summary, '`');
    }
    std::ranges::sort(items, {}, rank);
    return items;
}

}  // namespace simrob::host
