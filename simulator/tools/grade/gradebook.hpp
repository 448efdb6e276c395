// The folder of marks and feedback, which grows with each submission. Each file in it is replaced in one step.
#pragma once

#include "runtime/platform/file_lock.hpp"
#include "tools/grade/moodle_worksheet.hpp"

namespace simrob::host {

/// Failures throw SystemError, or InputError for what the lecturer can mend.
class Gradebook {
public:
    /// Makes the folder, and keeps other runs out of it.
    explicit Gradebook(std::filesystem::path folder);

    /// What its marks were made under.
    struct Heading {
        std::string title;
        std::string fingerprint;  ///< as Exam::fingerprint; empty for a folder that holds only sheets
        bool is_practice = false;
        Seeds seeds;  ///< those of the class
    };
    const std::optional<Heading>& heading() const { return heading_; }

    /// The names that have marks here, and are not among these.
    std::vector<std::string> others_than(const std::vector<Submission>& submissions) const;
    /// Moves all that it holds to a new folder within it, and returns that.
    std::filesystem::path set_aside();
    void begin(const Heading& heading);

    /// Gives each its row and the name of that: the one that it had, or a new one. Returns what to warn of.
    std::vector<std::string> enrol(std::vector<Submission>& submissions);
    std::optional<Mark> mark_of(const Submission& submission) const;

    /// moodle.csv is this worksheet, filled in. Without one, it is the one that was given last, if any.
    void use_worksheet(std::optional<MoodleWorksheet> worksheet, double out_of);
    /// What moodle.csv lacks, or why there is none.
    std::vector<std::string> worksheet_warnings() const;

    /// Writes its feedback, and all sheets anew.
    void enter(const Exam& exam, const Mark& mark);
    void write_sheets(const Exam& exam) const;
    /// In the order of their rows, with a flag on those that have the same code.
    std::vector<Mark> marks() const;

private:
    const Mark* find(const Submission& submission) const;

    std::filesystem::path folder_;
    FileLock lock_;
    std::optional<Heading> heading_;
    std::optional<MoodleWorksheet> worksheet_;
    std::map<std::size_t, Mark> marks_;        ///< by row
    std::map<std::string, std::size_t> rows_;  ///< by name
};

}  // namespace simrob::host
