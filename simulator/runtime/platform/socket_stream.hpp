// Bytes to and from another process. Unlike a pipe, it raises no SIGPIPE when that has ended.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/platform/child_process.hpp"

namespace simrob::host {

class SocketStream {
public:
    /// Each is an end of a SocketPair.
    SocketStream(Descriptor reading, Descriptor writing);
    /// In a program that `start_with_socket` has started.
    static SocketStream to_parent();

    /// These do nothing if the other end is closed.
    void write(std::span<const std::byte> bytes);
    void flush();
    /// Waits until it can fill `bytes`. False if the other end closes first.
    bool read(std::span<std::byte> bytes);

    /// Whether this process is a fork of the one that made it, which is still using it.
    bool is_inherited() const;

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Closer> file_;
    Descriptor writing_;
    std::vector<std::byte> unsent_;
    ProcessId maker_ = this_process();
};

/// Starts a program in `process`, with its output discarded. Throws SystemError if it cannot.
SocketStream start_with_socket(Launch launch, std::optional<ChildProcess>& process);

}  // namespace simrob::host
