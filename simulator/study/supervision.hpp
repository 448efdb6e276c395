// Runs a program that may hang, flood its output or fill the disk.
#pragma once

#include <stdexcept>
#include <stop_token>

#include "model/child_process.hpp"

namespace simrob {

/// Thrown once a stop has been requested, so that unwinding ends every process and deletes every scratch folder.
class Stopped : public std::runtime_error {
public:
    Stopped() : runtime_error("interrupted") {}
};

struct Allowance {
    double seconds = 0;            ///< by the clock on the wall
    std::uint64_t disk = 0;        ///< the most bytes in `folder`
    std::filesystem::path folder;  ///< also its TMPDIR
};

struct Supervised {
    enum class Excess { none, time, disk };

    Excess excess = Excess::none;  ///< for which it was stopped
    ProcessEnd end;
    std::string output;
    std::string messages;  ///< its standard error; of a flood, the start and the end

    /// Whether it ended of its own accord with this status.
    bool exited_with(int status) const {
        return excess == Excess::none && end.signal == 0 && end.exit_status == status;
    }
};

/// Returns when the program has ended, and all that it started has been killed.
Supervised supervise(Launch launch, const Allowance& allowance, const std::stop_token& stop);

}  // namespace simrob
