// Moodle's offline grading worksheet. A folder's name does not tell a group's id from a participant's, so only the
// worksheet can say whose mark it is.
#pragma once

#include "tools/grade/csv_reader.hpp"
#include "tools/grade/mark.hpp"

namespace simrob::host {

/// Moodle translates the headings, so most columns are known by their order and by what they hold.
class MoodleWorksheet {
public:
    /// Throws InputError unless it is a worksheet whose maximum grade is `out_of`.
    MoodleWorksheet(std::filesystem::path path, double out_of);

    /// The rows of the student, or of all in the group, whom a submission is named after.
    std::vector<std::size_t> rows_for(const Student& student) const;

    struct Filled {
        std::string csv;                    ///< in UTF-8 with commas, as Moodle's upload expects
        std::vector<std::string> warnings;  ///< of each mark and each row that does not match
    };
    Filled fill(const std::vector<Mark>& marks) const;

    std::filesystem::path file;
    std::string bytes;

private:
    void check_rows();
    void find_columns(double out_of);
    void index_row(std::size_t row);
    [[noreturn]] void fail(std::size_t row, std::string_view message) const;

    CsvTable table_;  ///< row 0 has the headings
    std::size_t grade_column_ = 0;
    std::optional<std::size_t> group_column_;
    /// By a participant's id and a name, as folders have them. The id is empty for a group.
    std::multimap<std::pair<std::string, std::string>, std::size_t> rows_;
};

/// Looks among the submissions, and in the folders of the `given` paths, for the one worksheet that has rows for them.
/// Takes all worksheets out of `submissions`. `upload` is our own output, which does not count.
std::optional<MoodleWorksheet> find_worksheet(std::vector<Submission>& submissions, const Paths& given,
                                              const std::filesystem::path& upload, double out_of,
                                              std::vector<std::string>& warnings);

}  // namespace simrob::host
