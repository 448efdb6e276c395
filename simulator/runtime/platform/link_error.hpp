// The failure of a serial port, a pseudo-terminal or a socket.
#pragma once

#include "core/model/errors.hpp"

namespace simrob::host {

/// A link that cannot be made, or has been lost.
class LinkError : public SystemError {
public:
    using SystemError::SystemError;
};

}  // namespace simrob::host
