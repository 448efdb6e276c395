// Where controllers run, and within what limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

namespace simrob::host {

class Supervisor;

struct Hosting {
    std::filesystem::path prefix;  ///< holds lib/simrob and share/simrob
    /// For debuggers: no limits. A plugin is then loaded into this process, and Python gets the terminal.
    bool in_process = false;
    double step_budget = 1;                     ///< s
    std::uint64_t most_memory = 1'000'000'000;  ///< bytes, for each controller file
    std::optional<int> output;                  ///< the descriptor for what workers print, if not our standard error
    std::optional<int> open_log;                ///< that of an OpenLog
    std::function<void()> while_waiting;        ///< as RunSpec's
    /// If there is one, it confines the first robot's controller, and takes what that prints.
    Supervisor* supervisor = nullptr;
};

}  // namespace simrob::host
