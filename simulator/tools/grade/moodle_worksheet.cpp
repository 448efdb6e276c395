#include "tools/grade/moodle_worksheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>

#include "io/files/text.hpp"
#include "tools/grade/mark_sheets.hpp"
#include "tools/grade/platform_names.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

constexpr auto group_headings = std::to_array<std::string_view>(
    {"Group", "Groep", "Groupe", "Grup", "Grupa", "Grupo", "Grupp", "Gruppe", "Gruppo", "Csoport", "Ryhmä", "Skupina",
     "Ομάδα", "Група", "Группа", "グループ", "小组", "그룹"});

/// "Participant " and "12". Both are empty if it is no identifier.
std::pair<std::string, std::string> split_identifier(const std::string& cell) {
    const std::size_t last_letter = cell.find_last_not_of("0123456789");
    if (last_letter == std::string::npos || last_letter + 1 == cell.size()) return {};
    return {cell.substr(0, last_letter + 1), cell.substr(last_letter + 1)};
}

/// With a decimal point or comma.
std::optional<double> grade_in(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    double grade = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), grade);
    return error == std::errc() && end == cell.data() + cell.size() ? std::optional(grade) : std::nullopt;
}

/// Without what Moodle, or unzipping on Windows, changes when it names a folder. A group's & becomes "amp;".
std::string comparable_name(std::string name) {
    std::erase_if(name, boost::is_any_of("&<>\"`|':\\/"));
    boost::erase_all(name, "amp;");
    std::ranges::replace_if(name, boost::is_any_of("_*?"), ' ');
    return boost::trim_copy(name, std::locale::classic());
}

/// Unlike `csv_field`, this guards no formula: Moodle would store the added apostrophe in a comment.
std::string unchanged_cell(const std::string& cell) {
    if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
    return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

/// Loosely, so that one that cannot be used is reported and not passed over.
bool resembles_worksheet(const fs::path& file) {
    constexpr std::uintmax_t largest = 50'000'000;  // bytes
    std::error_code error;
    if (!has_extension(file, {".csv"}) || file_size(file, error) > largest) return false;
    try {
        const CsvTable table = parse_csv(decode_text(content_of(file)), file);
        return table.rows.size() > 1 && table.rows[0].cells.size() >= 6 &&
               std::all_of(table.rows.begin() + 1, table.rows.end(), [](const CsvRow& row) {
                   return split_identifier(row.cells[0]).first.find_first_not_of("0123456789.,-") != std::string::npos;
               });
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

MoodleWorksheet::MoodleWorksheet(fs::path path, double out_of)
    : file(std::move(path)), bytes(DiskFiles().read(file, Location::in_option("--worksheet"))) {
    const std::string text = decode_text(bytes);
    if (boost::locale::conv::utf_to_utf<char>(text) != text) {
        throw InputError(Location::in_file(file),
                         "this is not UTF-8 text; give the worksheet as Moodle made it, or save it as 'CSV UTF-8'");
    }
    table_ = parse_csv(text, file);
    check_rows();
    find_columns(out_of);
    for (std::size_t row = 1; row < table_.rows.size(); ++row) {
        index_row(row);
        // A spreadsheet may have saved 7.5 as 7,5. Moodle reads a point in every language, and a comma only in some.
        if (table_.separator != ',') std::ranges::replace(table_.rows[row].cells[grade_column_], ',', '.');
    }
}

void MoodleWorksheet::fail(std::size_t row, std::string_view message) const {
    throw InputError(Location::in_file(file, row < table_.rows.size() ? table_.rows[row].line : 0), message);
}

void MoodleWorksheet::check_rows() {
    constexpr const char* remedy = "give the file from Moodle's 'Download grading worksheet', unchanged";
    if (table_.rows.size() < 2) fail(1, fmt::format("this lists no participants; {}", remedy));
    const std::size_t columns = table_.rows[0].cells.size();
    if (columns == 1) fail(0, fmt::format("this has only one column; {}", remedy));
    for (std::size_t row = 1; row < table_.rows.size(); ++row) {
        std::vector<std::string>& cells = table_.rows[row].cells;
        if (cells.size() > columns) fail(row, fmt::format("this row has more cells than the headings; {}", remedy));
        cells.resize(columns);
        if (split_identifier(cells[0]).second.empty()) {
            fail(row, fmt::format("expected an identifier such as 'Participant 12', found '{}'; {}",
                                  first_line(cells[0]), remedy));
        }
    }
}

/// The grade is followed by its maximum, and that by a word. Numbers further left are the user's, such as a phone's.
void MoodleWorksheet::find_columns(double out_of) {
    const std::vector<std::string>& headings = table_.rows[0].cells;
    const std::vector<std::string>& first = table_.rows[1].cells;
    for (std::size_t column = 2; column + 2 < headings.size(); ++column) {
        const auto has_grade_here = [&](const CsvRow& row) {
            const auto cell = row.cells.begin() + static_cast<std::ptrdiff_t>(column);
            return (cell[0].empty() || grade_in(cell[0])) && grade_in(cell[1]) &&
                   grade_in(cell[1]) == grade_in(first[column + 1]) && !cell[2].empty() && !grade_in(cell[2]);
        };
        if (std::all_of(table_.rows.begin() + 1, table_.rows.end(), has_grade_here)) grade_column_ = column;
    }
    if (grade_column_ == 0) {
        fail(0,
             "no column of grades is followed by the maximum grade; in Moodle, set the grade's type to 'Point', and "
             "download the worksheet again");
    }
    if (const double maximum = grade_in(first[grade_column_ + 1]).value_or(0); !(std::abs(maximum - out_of) < 0.005)) {
        fail(1, fmt::format("the maximum grade is {:g}, but the rubric gives {:g} points; make them equal", maximum,
                            out_of));
    }
    for (std::size_t column = 2; column < grade_column_; ++column) {
        if (std::ranges::count(group_headings, headings[column]) > 0) group_column_ = column;
    }
}

void MoodleWorksheet::index_row(std::size_t row) {
    const std::vector<std::string>& cells = table_.rows[row].cells;
    const auto [participant, id] = split_identifier(cells[0]);
    const std::string group = group_column_ ? comparable_name(cells[*group_column_]) : "";
    if (!group.empty()) rows_.insert({{"", group}, row});
    // In anonymous marking, everyone is called "Participant".
    for (const std::string& name : {comparable_name(cells[1]), comparable_name(participant)}) {
        // Older Moodles give each member of a group a copy of its work.
        if (!group.empty()) rows_.insert({{id, fmt::format("{}-{}", group, name)}, row});
        // A column of groups further left may be a mere field of the users' profiles.
        if (group_column_ != grade_column_ - 1) rows_.insert({{id, name}, row});
    }
}

std::vector<std::size_t> MoodleWorksheet::rows_for(const Student& student) const {
    // Without an id it is Moodle's "Default group", which is all who are in none.
    if (student.platform != "moodle" || student.id.empty()) return {};
    std::set<std::size_t> rows;
    for (const std::string& id : {student.id, std::string()}) {
        for (auto [row, end] = rows_.equal_range({id, comparable_name(student.name)}); row != end; ++row) {
            rows.insert(row->second);
        }
    }
    return {rows.begin(), rows.end()};
}

MoodleWorksheet::Filled MoodleWorksheet::fill(const std::vector<Mark>& marks) const {
    std::vector<CsvRow> rows = table_.rows;
    std::vector<int> matches(rows.size());
    const auto count = [&](std::size_t row) { ++matches[row]; };
    for (const Mark& mark : marks) {
        std::ranges::for_each(rows_for(mark.submission.student), count);
    }
    Filled filled{std::string(byte_order_mark)};
    for (const Mark& mark : marks) {
        if (mark.submission.student.platform != "moodle") continue;
        const std::vector<std::size_t> own = rows_for(mark.submission.student);
        const auto is_ambiguous = [&](std::size_t row) {
            return matches[row] > 1 ||
                   (group_column_ && rows[row].cells[*group_column_] != rows[own.front()].cells[*group_column_]);
        };
        if (own.empty() || std::ranges::any_of(own, is_ambiguous)) {
            filled.warnings.push_back(fmt::format(
                "{} is not in moodle.csv, since {}; enter its mark by hand", mark.submission.name,
                own.empty() ? "no participant in the worksheet has its id and name, and no group has its name"
                            : "another group or submission has the same name"));
            continue;
        }
        if (!mark.is_uploaded()) continue;
        for (const std::size_t row : own) {
            std::string& cell = rows[row].cells[grade_column_];
            if (const std::optional<double> old = grade_in(cell); old && *old != mark.total()) {
                filled.warnings.push_back(fmt::format("moodle.csv changes the grade of {} ({}) from {:g} to {:g}",
                                                      first_line(rows[row].cells[0]), mark.submission.name, *old,
                                                      mark.total()));
            }
            cell = fmt::format("{}", mark.total());
        }
    }
    std::vector<std::string> unmatched;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<std::string>& cells = rows[row].cells;
        if (row > 0 && matches[row] == 0) unmatched.push_back(first_line(fmt::format("{} ({})", cells[0], cells[1])));
        std::ranges::transform(cells, cells.begin(), unchanged_cell);
        filled.csv += fmt::format("{}\n", fmt::join(cells, ","));
    }
    if (!unmatched.empty()) {
        filled.warnings.push_back(fmt::format(
            "no submission matches these rows of moodle.csv, which stay as they were: {}", fmt::join(unmatched, ", ")));
    }
    return filled;
}

std::optional<MoodleWorksheet> find_worksheet(std::vector<Submission>& submissions, const Paths& given,
                                              const fs::path& upload, double out_of,
                                              std::vector<std::string>& warnings) {
    if (std::ranges::none_of(submissions, [](const Submission& one) { return one.student.platform == "moodle"; }))
        return std::nullopt;
    std::set<fs::path> files;
    std::erase_if(submissions, [&](const Submission& one) {
        const bool is_worksheet = one.student.platform.empty() && resembles_worksheet(one.parts.front().path);
        if (is_worksheet) files.insert(one.parts.front().path);
        return is_worksheet;
    });
    std::set<fs::path> folders;
    for (const fs::path& path : given) {
        folders.insert((absolute(path) / "..").lexically_normal());
    }
    std::error_code ignored;
    for (const fs::path& folder : folders) {
        for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
            // What a student has named is never trusted.
            if (!parse_platform_name(file.filename().string()) && resembles_worksheet(file)) files.insert(file);
        }
    }
    std::optional<MoodleWorksheet> found;
    std::vector<std::string> problems;
    for (const fs::path& file : files) {
        if (equivalent(file, upload, ignored)) continue;
        try {
            const MoodleWorksheet sheet(file, out_of);
            const auto is_listed = [&](const Submission& one) { return !sheet.rows_for(one.student).empty(); };
            if (std::ranges::none_of(submissions, is_listed)) {
                problems.push_back(fmt::format("{}: none of the submissions has a row in it", file.string()));
            } else if (found && found->bytes != sheet.bytes) {
                warnings.push_back(fmt::format("both '{}' and '{}' may be the worksheet; choose with --worksheet",
                                               found->file.string(), file.string()));
                return std::nullopt;
            } else {
                found = sheet;
            }
        } catch (const InputError& error) {
            problems.emplace_back(error.what());
        }
    }
    if (found) return found;
    for (const std::string& problem : problems) {
        warnings.push_back("not used as Moodle's worksheet: " + problem);
    }
    return std::nullopt;
}

}  // namespace simrob::host
