#include "tools/grade/csv_reader.hpp"

#include <algorithm>

#include "core/model/errors.hpp"

namespace simrob::host {

CsvTable parse_csv(std::string_view text, const std::filesystem::path& file) {
    const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
    const auto uses = [&](char separator) { return std::ranges::count(first_line, separator); };
    CsvTable table{std::ranges::max({',', ';', '\t'}, {}, uses), {{1, {""}}}};
    int line = 1;
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::vector<std::string>& cells = table.rows.back().cells;
        const char letter = text[i];
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        const bool ends_line = letter == '\n' || (letter == '\r' && next != '\n');
        if (ends_line) ++line;
        if (is_quoted && letter == '"' && next == '"') {
            cells.back() += text[++i];
        } else if (letter == '"' && (is_quoted || cells.back().empty())) {
            is_quoted = !is_quoted;
        } else if (!is_quoted && letter == table.separator) {
            cells.emplace_back();
        } else if (!is_quoted && ends_line) {
            table.rows.push_back({line, {""}});
        } else if (is_quoted || letter != '\r') {
            cells.back() += letter;
        }
    }
    if (is_quoted) {
        throw InputError(Location::in_file(file, table.rows.back().line),
                         "a quotation mark is never closed; the file may be cut short, so get it again");
    }
    std::erase_if(table.rows, [](const CsvRow& row) { return std::ranges::all_of(row.cells, &std::string::empty); });
    return table;
}

}  // namespace simrob::host
