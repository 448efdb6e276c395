// TCP sockets that never wait.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tools/share/address.hpp"

namespace simrob::host::share {

/// It must not outlive its ListeningSocket.
class Socket {
public:
    virtual ~Socket() = default;

    /// Up to `most` of the bytes that have arrived.
    virtual std::string read(std::size_t most) = 0;
    /// Returns how many it took.
    virtual std::size_t write(std::string_view bytes) = 0;
    /// Tells the other end that nothing more will come.
    virtual void finish_writing() = 0;

    std::string peer;      ///< the other computer's address
    bool is_lost = false;  ///< reading found that the other end has gone
};

class ListeningSocket {
public:
    virtual ~ListeningSocket() = default;

    /// Null if nobody is calling.
    virtual std::unique_ptr<Socket> accept() = 0;

    Address address;  ///< for guests: with the port that was picked, and this computer's name in place of 0.0.0.0
    bool is_loopback = true;
};

/// Throws LinkError.
std::unique_ptr<ListeningSocket> listen_on(const Address& address);

}  // namespace simrob::host::share
