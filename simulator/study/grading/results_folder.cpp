#include "study/grading/results_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/draft_file.hpp"
#include "study/grading/mark_sheets.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;

void publish_file(const fs::path& target, std::string_view content) {
    create_directories(target.parent_path());
    write_whole_file(target, content);
}

void write_feedback(const Exam& exam, const Mark& mark, const fs::path& file) {
    const fs::path folder = file.parent_path();
    for (const char* stale : {controller_folder_name, recording_name}) {
        remove_all(folder / stale);
    }
    if (!mark.evidence.empty()) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(mark.evidence)) {
            if (!entry.is_regular_file()) continue;
            publish_file(folder / entry.path().lexically_relative(mark.evidence), DiskFiles().read(entry, {}));
        }
    }
    publish_file(file, feedback_for(exam, mark, folder));
}

}  // namespace

fs::path feedback_file(const Submission& submission) {
    return fs::path("feedback") / submission.name / "feedback.txt";
}

void write_results(const Exam& exam, const std::vector<Mark>& marks, const fs::path& folder) {
    for (const Mark& mark : marks) {
        write_feedback(exam, mark, absolute(folder) / feedback_file(mark.submission));
    }
    publish_file(folder / "seeds.txt", fmt::format("{}\n", fmt::join(exam.seeds, "\n")));
    publish_file(folder / "marks.xml", marks_as_junit(exam, marks));
    publish_file(folder / "marks.csv", marks_as_csv(exam, marks));
}

}  // namespace simrob
