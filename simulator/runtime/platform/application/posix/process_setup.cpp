#include "runtime/platform/application/process_setup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace simrob::host {

void set_up_process() {
    // One that is closed would go to the next file that is opened, and get our messages.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDOUT_FILENO ? O_RDONLY : O_RDWR);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // a file that grows past its limit is then an error like a full disk
    std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, a failed build would pass for a sound one
}

int divert_standard_output() {
    const int original = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    return original;
}

std::string path_of_descriptor(int descriptor) {
    return "/dev/fd/" + std::to_string(descriptor);
}

}  // namespace simrob::host
