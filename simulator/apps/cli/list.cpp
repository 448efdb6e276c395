// simrob list: what is bundled, with a line on each.
#include <fmt/format.h>

#include <sstream>

#include "apps/cli/list_catalogue.hpp"
#include "apps/cli/workspace.hpp"
#include "io/files/text.hpp"
#include "io/results/json.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host {
namespace {

std::string first_comment_line(const std::string& yaml) {
    std::istringstream lines(yaml);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t start = line.find_first_not_of("# \r");
        if (line.starts_with('#') && start != std::string::npos) return line.substr(start, line.find('\r') - start);
    }
    return {};
}

std::string catalogue_summary(const CatalogueEntry& entry, FileSource& files) {
    if (entry.file.extension() == ".so") {
        return load_program(files, entry.file, {}, Hosting{installation_prefix()})->declaration.summary;
    }
    return first_comment_line(decode_text(files.read(entry.file, {})));
}

ExitStatus list_bundled(const Console& console) {
    DiskFiles files;
    Json json = Json::object();
    std::string text;
    for (const CatalogueSection& section : bundled_catalogue(files)) {
        Json& items = json[section.plural] = Json::array();
        text += section.plural + ":\n";
        for (const CatalogueEntry& entry : section.entries) {
            const std::string summary = catalogue_summary(entry, files);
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
