// What a student handed in.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace simrob::host {

/// As a learning platform knows them.
struct Student {
    std::string platform;  ///< "moodle", "canvas", or empty
    std::string name;
    std::string id;  ///< from Moodle, a participant's or a group's; empty if the platform gives none
    bool is_late = false;
};

struct Submission {
    struct Part {
        std::filesystem::path path;  ///< of a file or folder
        std::string name;            ///< the student's own for it; empty for a folder that only holds the work
    };

    std::string path;      ///< as the lecturer gave it
    std::string name;      ///< fit to name a folder; the gradebook makes it unique whatever the letter case
    std::string identity;  ///< the same when the same student's work is marked again
    Student student;
    std::string choice;  ///< the file that the lecturer says to run, if any
    std::vector<Part> parts;
};

/// Holds a student's files that a later upload of the same name may have replaced.
inline constexpr const char* earlier_uploads = "earlier_uploads";

/// A submission yields no controller. That is a result, and the message is the student's feedback.
class Unusable : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// It has sources, and they do not build.
class BuildFailure : public Unusable {
public:
    using Unusable::Unusable;
};

/// It may well be right, and only the lecturer can tell. The message says how to settle it.
class NeedsLecturer : public Unusable {
public:
    using Unusable::Unusable;
};

/// One for each path, or for each student where paths are a download from Moodle or Canvas, zipped or not.
/// Such zips are unpacked into `scratch`, with no file longer than `most_bytes` and one.
std::vector<Submission> list_submissions(const std::vector<std::filesystem::path>& paths,
                                         const std::filesystem::path& scratch, std::uint64_t most_bytes);

/// Printable, and without what a file's name cannot hold.
std::string as_folder_name(const std::string& text);

}  // namespace simrob::host
