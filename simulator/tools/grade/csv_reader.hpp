// CSV as spreadsheets save it: with commas, semicolons or tabs, and any line ends.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace simrob::host {

struct CsvRow {
    int line = 0;  ///< where it starts, from 1
    std::vector<std::string> cells;
};

struct CsvTable {
    char separator = ',';      ///< the commonest of the three in the first line
    std::vector<CsvRow> rows;  ///< without empty ones
};

/// Throws an InputError that blames `file` if a quotation mark is not closed.
CsvTable parse_csv(std::string_view text, const std::filesystem::path& file);

}  // namespace simrob::host
