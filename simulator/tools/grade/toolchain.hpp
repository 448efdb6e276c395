// What submissions are built and run with, on this machine.
#pragma once

#include <mutex>

#include "runtime/platform/sandbox.hpp"
#include "tools/grade/source_files.hpp"

namespace simrob::host {

class Toolchain {
public:
    /// `installation` holds bin/simrob and include/simrob. Throws SystemError if it cannot confine, and has to.
    Toolchain(std::filesystem::path installation, bool must_confine);

    /// Throws SystemError unless a program can run in the sandbox, since its lack must cost no student a mark.
    void require(const std::string& program) const;

    std::filesystem::path prefix;
    Sandbox sandbox;
    std::vector<std::string> eigen_flags;  ///< empty if Eigen is not installed
    bool has_ninja = false;
    std::set<std::uint64_t> starters;  ///< the likeness_of each source of `simrob new` and of the Python SDK
    std::set<std::uint64_t> bundled;   ///< and of each bundled controller, built or as source

private:
    bool can_run(const std::string& program) const;
    void find_python();

    mutable std::mutex mutex_;
    mutable std::set<std::string> known_to_run_;
};

}  // namespace simrob::host
