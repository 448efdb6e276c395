// Confines a stranger's program: no network, few files to read, one folder to write to, and few processes.
#pragma once

#include <array>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

struct Sandbox {
    /// The last two also filter system calls with seccomp.
    enum class Kind { none, landlock, bubblewrap };

    /// It lets programs read the system's own files and the SDK, and is of the strongest kind that works here.
    /// Throws SystemError if none does.
    static Sandbox strongest(const std::filesystem::path& prefix);

    Kind kind = Kind::none;
    std::filesystem::path launcher;               ///< simrob-confine
    std::vector<std::filesystem::path> readable;  ///< absolute
    std::vector<std::filesystem::path> hidden;    ///< even within those, but for what is named again within these
    std::string python;                           ///< the interpreter
    std::string python_path;                      ///< its PYTHONPATH
    std::string forbidden_parts;                  ///< those of the SDK that it cannot read, for Python to say why

    /// `scratch` is also its home and temporary folder. It gets none of our other variables but PATH and the locale.
    Launch wrap(Launch launch, const std::filesystem::path& scratch) const;
    /// How many generations the program itself is below the process that is started.
    std::size_t depth() const { return static_cast<std::size_t>(kind); }
    /// How the program itself ended.
    ProcessEnd unwrap(ProcessEnd end) const;
};

inline std::string_view name_of(Sandbox::Kind kind) {
    return std::array{"none", "landlock", "bubblewrap"}.at(static_cast<std::size_t>(kind));
}

}  // namespace simrob::host
