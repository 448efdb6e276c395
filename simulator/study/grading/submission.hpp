// What a student handed in.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace simrob {

struct Submission {
    std::filesystem::path path;  ///< as the lecturer gave it
    std::string name;            ///< unique in the class whatever the letter case, and fit to name a folder
};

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

/// Names each by its file. Those that would clash are named by their folders too, or else numbered.
std::vector<Submission> name_submissions(const std::vector<std::filesystem::path>& paths);

}  // namespace simrob
