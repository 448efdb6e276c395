#include "tools/schema/manual_tables.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

namespace simrob::host {
namespace {

std::vector<std::string> split_at(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(boost::trim_copy(part, std::locale::classic()));
    }
    return parts;
}

/// "[text](target)" becomes "text", since the target is a relative path that an editor cannot follow.
std::string without_links(std::string text) {
    for (std::size_t middle = text.find("]("); middle != std::string::npos; middle = text.find("](")) {
        const std::size_t start = text.rfind('[', middle);
        const std::size_t end = text.find(')', middle);
        if (start == std::string::npos || end == std::string::npos) break;
        text.erase(middle, end + 1 - middle).erase(start, 1);
    }
    return text;
}

/// The word at the start of each piece of code: "`at`, `size: [x, y]`" gives at and size.
std::vector<std::string> keys_in_cell(const std::string& cell) {
    std::vector<std::string> keys;
    const std::vector<std::string> pieces = split_at(cell, '`');
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
        const std::string code = pieces[i].substr(pieces[i].starts_with('{') ? 1 : 0);
        const std::size_t end = code.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.");
        const std::string path = code.substr(0, end);
        if (!path.empty()) keys.push_back(path);
    }
    return keys;
}

bool is_table_of_keys(const std::vector<std::string>& header) {
    const std::string first = lower_case(header.front());
    return header.size() > 1 &&
           (first.find("key") != std::string::npos || first == "action" || first.starts_with("step of"));
}

void add_row(const std::vector<std::string>& header, const std::vector<std::string>& cells, const std::string& source,
             std::map<std::string, ManualEntry>& entries) {
    if (cells.size() != header.size()) return;
    ManualEntry entry{.source = source};
    for (std::size_t column = 1; column < cells.size(); ++column) {
        (header[column] == "Default" ? entry.fallback : entry.meaning) = without_links(cells[column]);
    }
    if (header.back().ends_with(" when")) entry.meaning = header.back() + ": " + entry.meaning;
    const std::vector<std::string> keys = keys_in_cell(cells.front());
    if (keys.size() > 1) entry.fallback.clear();  // it would be for all of them
    for (const std::string& key : keys) {
        entry.keys = cells.front() == "`" + key + "`" ? "" : without_links(cells.front());
        entries.emplace(key, entry);
    }
}

}  // namespace

ManualTables::ManualTables(FileSource& files, const std::filesystem::path& folder) {
    for (const std::string& page : files.list(folder)) {
        if (page.ends_with(".md")) read_page(page, files.read(folder / page, {}));
    }
}

void ManualTables::read_page(const std::string& page, const std::string& text) {
    std::string heading;
    std::vector<std::string> header;
    for (const std::string& line : split_at(text, '\n')) {
        if (line.starts_with("##")) heading = line.substr(line.find(' ') + 1);
        const std::vector<std::string> cells = split_at(line.starts_with('|') ? line.substr(1) : "", '|');
        if (cells.empty()) {
            header.clear();
        } else if (header.empty()) {
            header = cells;
            if (is_table_of_keys(header)) tables_.push_back({lower_case(page + heading + header.front())});
        } else if (is_table_of_keys(header)) {
            add_row(header, cells, "`" + page + "`" + (heading.empty() ? "" : ", " + heading), tables_.back().entries);
        }
    }
}

std::map<std::string, ManualEntry> ManualTables::entries_for(const MappingFormat& mapping,
                                                             const std::string& name) const {
    constexpr double least_share = 0.75;
    std::multimap<std::pair<bool, std::size_t>, const Table*, std::greater<>> ranked;
    std::map<std::string, ManualEntry> entries;
    for (const Table& table : tables_) {
        const auto is_ours = [&](const auto& entry) {
            return mapping.find(entry.first.substr(0, entry.first.find('.'))) != nullptr;
        };
        const auto shared = static_cast<std::size_t>(std::ranges::count_if(table.entries, is_ours));
        if (shared > 1 && static_cast<double>(shared) >= least_share * static_cast<double>(table.entries.size()))
            ranked.emplace(std::pair(table.title.find(name) != std::string::npos, shared), &table);
        for (const auto& [path, entry] : table.entries) {  // a row may give the path, as in `physics.step`
            if (path.starts_with(name + ".")) entries.emplace(path.substr(name.size() + 1), entry);
        }
    }
    const bool has_main_table = !ranked.empty() && 2 * ranked.begin()->first.second > mapping.keys.size();
    std::map<std::string, int> mentions;
    for (const auto& [rank, table] : ranked) {
        for (const auto& entry : table->entries) {
            ++mentions[entry.first];
        }
    }
    for (const auto& [rank, table] : ranked) {
        const bool is_special_case = has_main_table && table != ranked.begin()->second;
        std::ranges::copy_if(table->entries, std::inserter(entries, entries.end()),
                             [&](const auto& entry) { return !is_special_case || mentions[entry.first] == 1; });
    }
    return entries;
}

}  // namespace simrob::host
