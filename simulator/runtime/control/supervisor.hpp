// Watches over a program that may hang, flood its output, or fill the disk or the memory.
#pragma once

#include <stdexcept>
#include <stop_token>

#include "runtime/platform/process_meters.hpp"
#include "runtime/platform/sandbox.hpp"

namespace simrob::host {

/// Thrown once a stop has been requested, so that unwinding ends every process and deletes every scratch folder.
class Stopped : public std::runtime_error {
public:
    Stopped() : runtime_error("interrupted") {}
};

/// It has gone past its Allowance. The message completes "it ...".
class Overrun : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// For a program with all that it starts.
struct Allowance {
    double seconds = 0;            ///< by a UsageClock
    std::uint64_t memory = 0;      ///< bytes in each process, and twice that in all
    std::uint64_t disk = 0;        ///< the most bytes that it adds to `folder`
    std::filesystem::path folder;  ///< the only one that it may write to
};

class Supervisor {
public:
    /// Programs start in `working_folder`, which lies within the allowance's.
    Supervisor(Sandbox sandbox, Allowance allowance, std::filesystem::path working_folder, std::stop_token stop);

    const Sandbox& sandbox() const { return sandbox_; }
    const std::filesystem::path& folder() const { return allowance_.folder; }

    /// Confines it, and leads all that it prints here.
    Launch prepare(Launch launch) const;
    /// Call often while it runs. It measures ten times a second, or when told to. Throws Stopped or Overrun.
    void check(UsageClock& clock, bool must_measure = false);

    /// Runs a program to its end. All that are run share the allowance. Throws Stopped or Overrun.
    ProcessEnd run(std::vector<std::string> arguments);

    /// The descriptor from which `take_output` reads.
    int output() const { return pipe_.reading.get(); }
    /// Returns whether there was so much that the program may have had to wait.
    bool take_output();
    /// Of a flood, the start and the end.
    std::string printed();

private:
    Sandbox sandbox_;
    Allowance allowance_;
    std::filesystem::path working_folder_;
    std::stop_token stop_;
    std::uint64_t bytes_at_start_;
    double time_spent_ = 0;  ///< by programs that have ended
    std::chrono::steady_clock::time_point measured_at_ = std::chrono::steady_clock::now();
    Pipe pipe_;
    std::string printed_;
    std::uint64_t dropped_ = 0;  ///< bytes
};

}  // namespace simrob::host
