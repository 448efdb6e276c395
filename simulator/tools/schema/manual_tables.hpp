// What the manual's tables say about each key, for an editor to show.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/files/file_source.hpp"
#include "tools/schema/format.hpp"

namespace simrob::host {

struct ManualEntry {
    std::string keys;  ///< the whole first cell, if the row is about more than a bare key
    std::string meaning;
    std::string fallback;  ///< the cell under "Default"
    std::string source;    ///< the page and the heading
};

class ManualTables {
public:
    /// Reads each table of keys in the folder's pages. Without the folder there are none.
    ManualTables(FileSource& files, const std::filesystem::path& folder);

    /// By key. A table is about a mapping if the mapping has nearly all its keys. Where several tables have a key,
    /// one with `name` in its title wins, and otherwise the largest. But if that first table has most of the
    /// mapping's keys, the others are about special cases, and a key that two of those describe is left out.
    std::map<std::string, ManualEntry> entries_for(const MappingFormat& mapping, const std::string& name) const;

private:
    struct Table {
        std::string title;  ///< its page, its heading and its first cell, in lower case
        std::map<std::string, ManualEntry> entries;
    };

    void read_page(const std::string& page, const std::string& text);

    std::vector<Table> tables_;
};

}  // namespace simrob::host
