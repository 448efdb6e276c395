// Copies a submission to where it can be built without touching the original.
#pragma once

#include "tools/grade/archive.hpp"
#include "tools/grade/submission.hpp"

namespace simrob::host {

/// Each function throws Unusable or filesystem_error. Links, hidden files and what tools generate are left out.
class UnpackedWork {
public:
    /// `scratch` is an empty folder.
    UnpackedWork(const std::vector<Submission::Part>& parts, std::filesystem::path scratch, std::uint64_t most_bytes);

    /// The top of the work, below any folders that only wrap it.
    std::filesystem::path top() const;
    /// Puts what each archive holds in its place. False if there is none.
    bool open_archives();
    /// Deletes all other code and archives. Does nothing, and is false, if no archive's path ends with `name`.
    bool keep_code_only_in(const std::string& name);

private:
    void copy_file(const std::filesystem::path& from, const std::filesystem::path& to);
    void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to);

    std::filesystem::path scratch_;
    std::filesystem::path work_ = scratch_ / "submission";
    std::uint64_t most_bytes_;
    Quota quota_{most_bytes_};
};

}  // namespace simrob::host
