// Everything bundled that a command line can name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace simrob::host {

struct CatalogueEntry {
    std::string name;
    std::filesystem::path file;

    /// One line. For a controller, that takes loading it.
    std::string summary(const std::filesystem::path& prefix) const;
};

struct CatalogueSection {
    std::string noun;  ///< such as "scenario"
    std::string plural;
    std::vector<CatalogueEntry> entries;
};

/// `prefix` is the folder that holds bin/simrob.
std::vector<CatalogueSection> bundled_catalogue(const std::filesystem::path& prefix);

}  // namespace simrob::host
