// Another program, run so that neither it nor anything that it starts outlives this one.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace simrob::host {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

/// Both ends are closed in programs that are started, unless they are handed over.
struct Pipe {
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

struct Launch {
    std::vector<std::string> arguments;  ///< the first is the program, which is sought in PATH
    std::filesystem::path folder;        ///< empty for the current one
    std::vector<std::pair<std::string, std::string>> environment;  ///< added to ours, or replacing
    /// Each is {its number, ours}. Its standard input is otherwise empty, and its output goes to our standard error.
    std::vector<std::pair<int, int>> descriptors;
    std::uint64_t most_memory = 0;     ///< bytes of data in each process; 0 for no limit
    std::uint64_t most_file_size = 0;  ///< bytes; 0 for no limit
    /// It shares our standard input and gets our Ctrl-C. Only it dies with us then, and not what it starts.
    bool on_terminal = false;
    bool inherits_environment = true;
};

struct ProcessEnd {
    int exit_status = 0;
    int signal = 0;  ///< the one that killed it, or 0
};

class ChildProcess {
public:
    /// Throws SystemError if the program cannot be started.
    explicit ChildProcess(const Launch& launch);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills it, and all that it has started.
    ~ChildProcess();

    pid_t id() const { return id_; }

    /// How it ended, if it does within this many seconds.
    std::optional<ProcessEnd> wait(double seconds);

private:
    Pipe lifeline_;
    pid_t watchdog_ = 0;  ///< leads the process group, and kills it when the lifeline closes
    pid_t id_ = 0;
    std::optional<ProcessEnd> end_;
};

struct Captured {
    bool succeeded = false;
    std::string output;
};
enum class Errors { dropped, kept };

/// Runs a program for at most so many seconds. Throws SystemError if it cannot be started.
Captured capture(Launch launch, double seconds, Errors errors);

/// What a program writes to its standard output; nothing if it is missing, fails or takes too long.
std::optional<std::string> output_of(Launch launch, double seconds);

}  // namespace simrob::host
