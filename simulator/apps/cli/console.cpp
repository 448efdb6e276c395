#include "apps/cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <set>
#include <system_error>

#include "core/model/errors.hpp"
#include "runtime/platform/application/process_setup.hpp"
#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

Console::Console() : results_(divert_standard_output()) {}

std::string Console::output_path(const std::string& path) const {
    return path == "/dev/stdout" || path == "-" ? path_of_descriptor(results_) : path;
}

void Console::print(std::string_view result) const {
    if (!write_all(results_, result))
        throw SystemError("cannot write the result: " + std::generic_category().message(errno));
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
