#include "runtime/platform/socket_stream.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "core/model/errors.hpp"

namespace simrob::host {
namespace {

void send_all(int socket, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL));
        if (count < 0) return;
        bytes = bytes.subspan(count);
    }
}

}  // namespace

SocketStream::SocketStream(Descriptor end) : file_(fdopen(end.release(), "r")), maker_(getpid()) {
    if (!file_) throw std::bad_alloc();
}

SocketStream SocketStream::to_parent() {
    return SocketStream(Descriptor(STDIN_FILENO));
}

void SocketStream::write(std::span<const std::byte> bytes) {
    if (constexpr std::size_t buffer_size = 1U << 16U; unsent_.size() + bytes.size() <= buffer_size) {
        unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
        return;
    }
    flush();
    send_all(fileno(file_.get()), bytes);
}

void SocketStream::flush() {
    send_all(fileno(file_.get()), unsent_);
    unsent_.clear();
}

bool SocketStream::read(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        std::clearerr(file_.get());
        bytes = bytes.subspan(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
        if (std::feof(file_.get()) != 0 || (std::ferror(file_.get()) != 0 && errno != EINTR)) break;
    }
    return bytes.empty();
}

bool SocketStream::is_inherited() const {
    return getpid() != maker_;
}

SocketStream start_with_socket(Launch launch, std::optional<ChildProcess>& process) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw SystemError("cannot make a socket: " + std::generic_category().message(errno));
    }
    SocketStream ours{Descriptor(ends[0])};
    const Descriptor theirs(ends[1]);
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    launch.descriptors = {{STDIN_FILENO, theirs.get()}, {STDOUT_FILENO, nowhere.get()}, {STDERR_FILENO, nowhere.get()}};
    process.emplace(launch);
    return ours;
}

}  // namespace simrob::host
