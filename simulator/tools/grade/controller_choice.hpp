// Tells which of a submission's files is the controller.
#pragma once

#include <optional>

#include "tools/grade/source_files.hpp"

namespace simrob::host {

struct EntryPoint {
    std::filesystem::path file;     ///< a C, C++, Python or .so file
    std::filesystem::path project;  ///< the folder of the CMakeLists.txt that builds it, if there is one
    std::string target;             ///< its name there, if that is plain to see
    bool is_starter = false;

    Paths alternatives;  ///< controllers that only a guess has ruled out, and archives with code in them
    Paths possible;      ///< any other files that might hold the student's real work
};

/// `starters` holds the likeness_of each file that students were given. `wanted` is a path from `top`, the end of one,
/// or empty. Nothing if there is no code. Throws NeedsLecturer if it is unclear.
std::optional<EntryPoint> choose_entry_point(const std::filesystem::path& top, const std::set<std::uint64_t>& starters,
                                             const std::string& wanted);

/// Whether anything but a starter is clearly a controller.
bool holds_own_controller(const std::filesystem::path& top, const std::set<std::uint64_t>& starters);

/// The other files that are compiled with it: no other controller, no program, and none that is included.
Paths sources_beside(const EntryPoint& entry, const std::filesystem::path& top);

/// "a.py, src/b.py"
std::string list_files(const Paths& files, const std::filesystem::path& top);

}  // namespace simrob::host
