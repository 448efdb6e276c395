// Marks a class, and adds it to a gradebook.
#pragma once

#include "io/results/messages.hpp"
#include "tools/grade/gradebook.hpp"

namespace simrob::host {

struct GradingRequest {
    /// Which file of a submission is its controller.
    struct Choice {
        std::string submission;
        std::string file;
        Location location;
    };

    Value assignment;  ///< a bundled name or a path
    Paths submissions;
    std::filesystem::path out;   ///< empty for "marks", which holds whatever assignment was marked last
    std::optional<Seeds> seeds;  ///< otherwise the practice seeds, the gradebook's, or new ones
    bool is_practice = false;
    std::filesystem::path worksheet;  ///< Moodle's; empty to look for one
    std::vector<Choice> choices;
    Paths secrets;  ///< more files that submissions must not read
    bool runs_binaries = false;
    bool must_confine = true;
    std::size_t jobs = 1;
    std::filesystem::path prefix;  ///< holds bin/simrob
    decltype(Exam::note_progress) note_progress = {};

    std::filesystem::path folder() const { return out.empty() ? "marks" : out; }
};

class ClassGrading {
public:
    /// Checks the request, and writes nothing. `sources` is where `assets` keep the texts that they read.
    ClassGrading(GradingRequest request, AssetCache& assets, const SourceFiles& sources);

    /// Each mark is saved as soon as it is made. Nothing if `is_interrupted`, which the calling thread asks many times
    /// a second. Other threads give notes, one at a time.
    std::optional<ClassMarks> run(const Messages& messages, const std::function<bool()>& is_interrupted);
    const Exam& exam() const { return exam_; }

private:
    void choose_worksheet(std::vector<Submission>& submissions, const Messages& messages);

    GradingRequest request_;
    AssetCache& assets_;
    Toolchain toolchain_;
    Exam exam_;
    std::optional<MoodleWorksheet> worksheet_;
};

}  // namespace simrob::host
