#include "tools/starter/catalogue.hpp"

#include <sstream>

#include "io/files/plugin_file.hpp"
#include "io/files/text.hpp"
#include "io/scenario/asset_cache.hpp"
#include "runtime/control/program.hpp"

namespace simrob::host {
namespace {

std::vector<CatalogueEntry> catalogue_folder(const FileSource& files, const std::filesystem::path& folder,
                                             std::string_view extension) {
    std::vector<CatalogueEntry> entries;
    for (const std::filesystem::path file : files.list(folder)) {
        if (file.extension() == extension) entries.push_back({file.stem().string(), folder / file});
    }
    return entries;
}

std::vector<CatalogueEntry> assignment_entries(const FileSource& files, const std::filesystem::path& folder) {
    std::vector<CatalogueEntry> entries;
    for (const std::string& name : files.list(folder)) {
        const std::filesystem::path file = folder / name / "assignment.yaml";
        if (files.exists(file)) entries.push_back({name, file});
    }
    return entries;
}

std::string first_comment_line(const std::string& yaml) {
    std::istringstream lines(yaml);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t start = line.find_first_not_of("# \r");
        if (line.starts_with('#') && start != std::string::npos) return line.substr(start, line.find('\r') - start);
    }
    return {};
}

}  // namespace

std::vector<CatalogueSection> bundled_catalogue(const std::filesystem::path& prefix) {
    const DiskFiles files;
    const Bundle bundle = Bundle::under(prefix);
    return {{"scenario", "scenarios", catalogue_folder(files, bundle.worlds, ".yaml")},
            {"robot", "robots", catalogue_folder(files, bundle.robots, ".yaml")},
            {"preset", "presets", catalogue_folder(files, bundle.presets, ".yaml")},
            {"controller", "controllers", catalogue_folder(files, bundle.plugins, plugin_extension)},
            {"assignment", "assignments", assignment_entries(files, prefix / "share/simrob/assignments")},
            {"study", "studies", catalogue_folder(files, bundle.studies, ".yaml")}};
}

std::string CatalogueEntry::summary(const std::filesystem::path& prefix) const {
    DiskFiles files;
    if (is_plugin_file(file)) return load_program(files, file, {}, Hosting{prefix})->declaration.summary;
    return first_comment_line(decode_text(files.read(file, {})));
}

}  // namespace simrob::host
