#include "apps/cli/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <set>
#include <system_error>

#include "core/model/errors.hpp"

namespace simrob::host {

Console::Console() : results_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

std::string Console::output_path(const std::string& path) const {
    return path == "/dev/stdout" || path == "-" ? "/dev/fd/" + std::to_string(results_) : path;
}

void Console::print(std::string_view result) const {
    while (!result.empty()) {
        const ssize_t written = write(results_, result.data(), result.size());
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) throw SystemError("cannot write the result: " + std::generic_category().message(errno));
        result.remove_prefix(written);
    }
}

void Console::note(std::string_view message) const {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(message.size()), message.data());
}

void Console::warn(const std::vector<std::string>& warnings) const {
    std::set<std::string_view> said;
    for (const std::string& warning : warnings) {
        if (said.insert(warning).second) note("warning: " + warning);
    }
}

ExitStatus Console::fail(ExitStatus status, std::string_view message) const {
    note("error: " + std::string(message));
    return status;
}

}  // namespace simrob::host
