#include "apps/cli/list_catalogue.hpp"

#include "apps/cli/workspace.hpp"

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

std::vector<CatalogueEntry> assignment_entries(const FileSource& files) {
    const std::filesystem::path folder = installation_prefix() / "share/simrob/assignments";
    std::vector<CatalogueEntry> entries;
    for (const std::string& name : files.list(folder)) {
        const std::filesystem::path file = folder / name / "assignment.yaml";
        if (files.exists(file)) entries.push_back({name, file});
    }
    return entries;
}

}  // namespace

std::vector<CatalogueSection> bundled_catalogue(const FileSource& files) {
    const Bundle bundle = Bundle::under(installation_prefix());
    return {{"scenario", "scenarios", catalogue_folder(files, bundle.worlds, ".yaml")},
            {"robot", "robots", catalogue_folder(files, bundle.robots, ".yaml")},
            {"preset", "presets", catalogue_folder(files, bundle.presets, ".yaml")},
            {"controller", "controllers", catalogue_folder(files, bundle.plugins, ".so")},
            {"assignment", "assignments", assignment_entries(files)},
            {"study", "studies", catalogue_folder(files, bundle.studies, ".yaml")}};
}

}  // namespace simrob::host
