// Keeps a library's sockets to this computer.
#pragma once

#include <functional>

namespace simrob::host {

/// Ties each UDP socket that `open` leaves open to the loopback device, whatever address it is bound to. The system
/// then passes nothing between it and another computer. Throws SystemError if it cannot.
void confine_to_loopback(const std::function<void()>& open);

}  // namespace simrob::host
