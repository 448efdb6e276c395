#include "runtime/platform/terminals.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "runtime/platform/link_error.hpp"
#include "runtime/platform/posix/system_calls.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

std::string ports_at_hand() {
    std::set<std::string> ports;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator("/dev", ignored)) {
        const std::string name = entry.path().filename();
        const auto fits = [&](const std::string& prefix) { return name.starts_with(prefix); };
        if (std::ranges::any_of(port_name_prefixes(), fits)) ports.insert("serial:/dev/" + name);
    }
    if (ports.empty()) return "No USB or Bluetooth port was found: plug the board in, with a cable that carries data";
    return fmt::format("Try {}", fmt::join(ports, " or "));
}

std::string explain_port_failure(int error) {
    switch (error) {
        case ENOENT:
            return "there is no such port. " + ports_at_hand();
        case EACCES:
        case EPERM:
            return "permission denied. Join the dialout group with `sudo usermod -aG dialout $USER`, and log in again";
        case EBUSY:
        case EWOULDBLOCK:
            return "another program is using it. Close any serial monitor, or other simrob";
        case ENOTTY:
        case EISDIR:
            return "this is not a serial port. " + ports_at_hand();
        default:
            return std::generic_category().message(error);
    }
}

/// Even one that was left behind by a program that was killed.
bool is_terminal_alias(const fs::path& path) {
    std::error_code ignored;
    return read_symlink(path, ignored).string().starts_with("/proc/");
}

}  // namespace

bool is_port_name(std::string_view name) {
    return name.starts_with("/dev/");
}

bool is_serial_port(const fs::path& path) {
    std::error_code ignored;
    return is_character_file(path, ignored) && !is_terminal_alias(path);
}

Descriptor open_serial_port(const fs::path& path) {
    Descriptor port(open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    termios settings{};
    if (port.get() < 0 || tcgetattr(port.get(), &settings) != 0 || flock(port.get(), LOCK_EX | LOCK_NB) != 0) {
        throw LinkError(fmt::format("cannot open '{}': {}", path.string(), explain_port_failure(errno)));
    }
    cfmakeraw(&settings);
    settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(CSTOPB | CRTSCTS);
    settings.c_iflag &= ~IXOFF;
    tcsetattr(port.get(), TCSANOW, &settings);
    tcflush(port.get(), TCIFLUSH);
    return port;
}

std::size_t bytes_to_ask_of(SystemHandle /*port*/, std::size_t most) {
    return most;
}

PseudoTerminal::PseudoTerminal(fs::path alias)
    : near_end(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)), alias_(std::move(alias)) {
    if (near_end.get() < 0 || grantpt(near_end.get()) != 0 || unlockpt(near_end.get()) != 0) {
        throw LinkError("cannot make a pseudo-terminal: " + std::generic_category().message(errno) + "; use tcp:PORT");
    }
    name = ptsname(near_end.get());
    far_end = open_serial_port(name);
    flock(far_end.get(), LOCK_UN);
    if (alias_.empty()) return;

    std::error_code error;
    if (is_terminal_alias(alias_)) {
        if (exists(alias_, error)) {
            throw LinkError(fmt::format("another `simrob serve` is using '{}'; choose another name", alias_.string()));
        }
        remove(alias_, error);
    }
    // A link straight to /dev/pts/N would outlive a kill, and then lead to whichever terminal got that number next.
    const fs::path target = path_while_open(name, anchor_);
    if (target.empty()) throw LinkError("only Linux can give a pseudo-terminal a name of yours; leave the name out");
    create_symlink(target, alias_, error);
    if (error)
        throw LinkError(fmt::format("cannot make '{}': {}; choose another name", alias_.string(), error.message()));
}

PseudoTerminal::~PseudoTerminal() {
    std::error_code ignored;
    if (!alias_.empty()) remove(alias_, ignored);
}

}  // namespace simrob::host
