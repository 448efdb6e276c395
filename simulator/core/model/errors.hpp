// The three kinds of failure, one for each exit status above 1. A message gives the cause and the remedy.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace simrob::host {

/// Where the user wrote something: a line of a file, or a command-line option.
struct Location {
    std::shared_ptr<const std::string> source;
    int line = 0;  ///< from 1; 0 for a whole file or an option
    bool is_file = false;

    static Location in_file(const std::filesystem::path& path, int line = 0);
    static Location in_option(std::string option);

    bool operator==(const Location&) const = default;

    /// The folder that relative paths written here start from.
    std::filesystem::path folder() const;
    /// "file:line: message"
    std::string annotate(std::string_view message) const;
};

/// A mistake in a file or on the command line.
class InputError : public std::runtime_error {
public:
    InputError(const Location& location, std::string_view message) : runtime_error(location.annotate(message)) {}
};

/// A controller that cannot be loaded, or that breaks the SDK's rules.
class ControllerError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// One that may be no fault of the controller's: it is unclear what in its file to run, or a package is not installed.
class ControllerSetupError : public ControllerError {
public:
    using ControllerError::ControllerError;
};

/// The machine let us down: a full disk, no graphics.
class SystemError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// The candidate that `word` is most likely a misspelling of, or "" if none is close.
std::string closest_match(std::string_view word, const std::vector<std::string>& candidates);

/// "unknown key 'sigam'; did you mean sigma? Known: range, sigma"
std::string unknown_name(std::string_view noun, std::string_view word, const std::vector<std::string>& known);

}  // namespace simrob::host
