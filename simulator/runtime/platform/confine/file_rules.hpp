// Which files a process may use, through Landlock.
#pragma once

#include <string>
#include <vector>

namespace simrob::host::confine {

struct FileRules {
    std::vector<std::string> readable;
    std::vector<std::string> writable;

    bool is_empty() const { return writable.empty(); }
    /// For this thread, and all that it starts. False, with errno set, if the kernel cannot.
    bool enforce() const;
};

}  // namespace simrob::host::confine
