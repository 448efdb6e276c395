// A stream of bytes between a host and a device: a serial port, a pseudo-terminal or TCP.
#pragma once

#include <memory>
#include <string>

#include "runtime/link/device.hpp"
#include "runtime/platform/link_error.hpp"

namespace simrob::host {

struct LinkAddress {
    enum class Kind { serial, tcp };

    /// "serial:DEVICE", "tcp:HOST:PORT", "tcp:PORT" on loopback, or "pty". Throws InputError.
    static LinkAddress parse(const std::string& text);
    std::string to_text() const;

    Kind kind = Kind::serial;
    std::string place;  ///< the device or host; empty for a pseudo-terminal without a name
    unsigned port = 0;
    unsigned baud = 115'200;
};

class Connection {
public:
    virtual ~Connection() = default;

    /// Never waits. What does not fit is sent during later calls.
    virtual void send(std::string_view bytes) = 0;
    /// What has arrived, or the first that does within `patience`. Throws LinkError once the other end has gone.
    virtual std::string receive(Micros patience) = 0;

    LinkAddress address;  ///< with the port or pseudo-terminal that was picked
};

/// The host's end. Throws LinkError, which names the `server` that should be running.
std::unique_ptr<Connection> connect_to(const LinkAddress& address,
                                       std::string_view server = "the robot's program or `simrob serve`");

/// A device's end, for one host, which `receive` waits for. A serial device that does not exist is made, as a link to
/// a new pseudo-terminal. Throws LinkError.
std::unique_ptr<Connection> listen_at(const LinkAddress& address);

}  // namespace simrob::host
