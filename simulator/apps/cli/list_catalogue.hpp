// Everything bundled that a command line can name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/files/file_source.hpp"

namespace simrob::host {

struct CatalogueEntry {
    std::string name;
    std::filesystem::path file;
};

struct CatalogueSection {
    std::string noun;  ///< such as "scenario"
    std::string plural;
    std::vector<CatalogueEntry> entries;
};

std::vector<CatalogueSection> bundled_catalogue(const FileSource& files);

}  // namespace simrob::host
