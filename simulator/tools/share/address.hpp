// Where a shared run listens.
#pragma once

#include <string>

#include "core/model/errors.hpp"

namespace simrob::host::share {

struct Address {
    std::string host = "127.0.0.1";
    unsigned port = 0;  ///< 0 for any free one

    /// "HOST:PORT", "[IPV6]:PORT", or "PORT" on loopback. Throws InputError.
    static Address parse(const std::string& text, const Location& location);
    std::string to_text() const;
};

}  // namespace simrob::host::share
