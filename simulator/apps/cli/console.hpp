// Results go to standard output; messages, and whatever a controller prints, go to standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace simrob::host {

enum class ExitStatus { ok, not_met, bad_input, controller_error, system_failure };

class Console {
public:
    /// Keeps standard output for `print`, and points everyone else's at standard error.
    Console();

    bool json = false;

    /// The path to write a user's output to: the same, unless it names standard output.
    std::string output_path(const std::string& path) const;

    void print(std::string_view result) const;
    void note(std::string_view message) const;
    void warn(const std::vector<std::string>& warnings) const;
    ExitStatus fail(ExitStatus status, std::string_view message) const;

private:
    int results_;  ///< a file descriptor
};

}  // namespace simrob::host
