#include "runtime/platform/socket_stream.hpp"

#include <cerrno>

namespace simrob::host {
namespace {

constexpr int to_parent_descriptor = 3;

void send_bytes(const Descriptor& end, std::span<const std::byte> bytes) {
    [[maybe_unused]] const bool is_open =
        send_all(end.get(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

SocketStream::SocketStream(Descriptor reading, Descriptor writing)
    : file_(fdopen(reading.release(), "rb")), writing_(std::move(writing)) {
    if (!file_) throw std::bad_alloc();
}

SocketStream SocketStream::to_parent() {
    return {Descriptor(standard_input), Descriptor(to_parent_descriptor)};
}

void SocketStream::write(std::span<const std::byte> bytes) {
    if (constexpr std::size_t buffer_size = 1U << 16U; unsent_.size() + bytes.size() <= buffer_size) {
        unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
        return;
    }
    flush();
    send_bytes(writing_, bytes);
}

void SocketStream::flush() {
    send_bytes(writing_, unsent_);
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
    return this_process() != maker_;
}

SocketStream start_with_socket(Launch launch, std::optional<ChildProcess>& process) {
    SocketPair requests;
    SocketPair replies;
    launch.descriptors = {{standard_input, requests.reading.get()},
                          {to_parent_descriptor, replies.writing.get()},
                          {standard_output, null_device},
                          {standard_error, null_device}};
    process.emplace(launch);
    return {std::move(replies.reading), std::move(requests.writing)};
}

}  // namespace simrob::host
