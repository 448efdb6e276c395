// Pipes, and reading and writing by file descriptor.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

namespace simrob::host {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// What the system itself knows a file by.
#ifdef _WIN32
using SystemHandle = void*;
#else
using SystemHandle = int;
#endif

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }
    SystemHandle release_handle();

private:
    int number_;
};

/// Both ends are closed in programs that are started, unless they are handed over. Writing without a reader ends this
/// program, so keep the reading end open or use a SocketPair.
struct Pipe {
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

/// As a Pipe, but `send_all` only fails if the reader has gone.
struct SocketPair {
    SocketPair();

    Descriptor reading;
    Descriptor writing;
};

/// The part of `buffer` that one read has filled. It is empty at the end of the input, and after a failure.
std::string_view read_some(int descriptor, std::span<char> buffer);
/// How many bytes one write took; 0 after a failure.
std::size_t write_some(int descriptor, std::string_view bytes);
/// A failure leaves its cause in errno. It may be called in a signal handler.
[[nodiscard]] inline bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t count = write_some(descriptor, bytes);
        if (count == 0) return false;
        bytes.remove_prefix(count);
    }
    return true;
}
/// To a SocketPair.
[[nodiscard]] bool send_all(int descriptor, std::string_view bytes);

/// Reads and writes then fail where they would wait.
void set_nonblocking(int descriptor);
/// Keeps it from programs that are started. False if it is not open.
bool set_close_on_exec(int descriptor);
void set_socket_close_on_exec(std::uintptr_t socket);
bool is_terminal(int descriptor);

struct Awaited {
    enum class For { reading, writing };

    int descriptor = -1;  ///< a negative one is never ready
    For use = For::reading;
};

/// Waits until any of at most four is ready or closed, or a signal comes. Returns whether the first is.
bool wait_until_ready(std::initializer_list<Awaited> awaited, double seconds);

}  // namespace simrob::host
