// simrob list: what is bundled, with a line on each.
#include <fmt/format.h>

#include "apps/cli/subcommand.hpp"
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
    console.print(console.json ? to_text(json) : text);
    return ExitStatus::ok;
}

}  // namespace

Subcommand list_subcommand() {
    return {"list",
            "List the bundled scenarios, robots, sensor presets, controllers, assignments and studies",
            {"simrob list", "simrob list --json"},
            {},
            list_bundled};
}

}  // namespace simrob::host
