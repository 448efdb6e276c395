#include "tools/share/address.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

namespace simrob::host::share {

Address Address::parse(const std::string& text, const Location& location) {
    Address address;
    const std::size_t colon = text.rfind(':');
    if (colon != std::string::npos && colon > 0) address.host = text.substr(0, colon);
    std::erase_if(address.host, [](char letter) { return letter == '[' || letter == ']'; });
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + (colon + 1), end, address.port);
    if (error != std::errc() || stop != end || address.port > UINT16_MAX || address.host.empty())
        throw InputError(location, "expected HOST:PORT or PORT, with a port up to 65535, as in 127.0.0.1:7171");
    return address;
}

std::string Address::to_text() const {
    const bool is_ipv6 = host.find(':') != std::string::npos;
    return fmt::format("{}:{}", is_ipv6 ? "[" + host + "]" : host, port);
}

}  // namespace simrob::host::share
