// simrob list: what is bundled, with a line on each.
#include <fmt/format.h>

#include "apps/cli/subcommand.hpp"
#include "core/model/kinds.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/installation.hpp"
#include "tools/starter/catalogue.hpp"

namespace simrob::host {
namespace {

ExitStatus list_bundled(const Console& console) {
    Json json = Json::object();
    std::string text;
    for (const CatalogueSection& section : bundled_catalogue(installation_prefix())) {
        Json& items = json[section.plural] = Json::array();
        text += section.plural + ":\n";
        for (const CatalogueEntry& entry : section.entries) {
            const std::string summary = entry.summary(installation_prefix());
            items.push_back({{"name", entry.name}, {"summary", summary}, {"file", entry.file.string()}});
            text += fmt::format("  {:<20} {}\n", entry.name, summary);
        }
    }
    constexpr std::array families{"sensors", "drives", "tasks"};
    for (std::size_t family = 0; family < families.size(); ++family) {
        text += fmt::format("{}:\n", families[family]);
        for (const auto& [name, summary, factory] : built_in_kinds()) {
            if (factory.index() != family || summary.empty()) continue;
            json[families[family]].push_back({{"name", name}, {"summary", summary}, {"file", library_file().string()}});
            text += fmt::format("  {:<20} {}\n", name, summary);
        }
    }
    console.print(console.json ? to_text(json) : text);
    return ExitStatus::ok;
}

}  // namespace

Subcommand list_subcommand() {
    return {"list",
            "List the bundled scenarios, robots, sensor presets, controllers, assignments, studies and types of "
            "sensor, drive and task",
            {"simrob list", "simrob list --json"},
            {},
            list_bundled};
}

}  // namespace simrob::host
