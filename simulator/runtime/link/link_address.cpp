#include <fmt/format.h>

#include <charconv>

#include "io/files/file_source.hpp"
#include "runtime/link/connection.hpp"
#include "runtime/platform/terminals.hpp"

namespace simrob::host {

LinkAddress LinkAddress::parse(const std::string& text) {
    const Location location = Location::in_option("--link " + text);
    const std::size_t colon = text.find(':');
    const std::string scheme = lower_case(text.substr(0, colon));
    const std::string rest = colon == std::string::npos ? "" : text.substr(colon + 1);
    if (scheme == "pty" && rest.empty()) return {};
    if (scheme == "serial" && !rest.empty()) return {.place = rest};
    if (scheme != "tcp") {
        throw InputError(location, is_port_name(text) ? "write it as serial:" + text
                                                      : "expected serial:DEVICE, tcp:HOST:PORT or ros2:, such as "
                                                        "serial:/dev/ttyACM0");
    }
    const std::size_t last_colon = rest.rfind(':');
    LinkAddress address{.kind = Kind::tcp, .place = last_colon == std::string::npos ? "" : rest.substr(0, last_colon)};
    std::erase_if(address.place, [](char letter) { return letter == '[' || letter == ']' || letter == '/'; });
    if (address.place.empty()) address.place = "127.0.0.1";
    const char* const end = rest.data() + rest.size();
    const auto [stop, error] = std::from_chars(rest.data() + (last_colon + 1), end, address.port);
    if (error != std::errc() || stop != end || address.port > UINT16_MAX) {
        throw InputError(location, "expected a port from 0 to 65535 at its end, as in tcp:127.0.0.1:7070");
    }
    return address;
}

std::string LinkAddress::to_text() const {
    if (kind == Kind::tcp) return fmt::format("tcp:{}:{}", place, port);
    return place.empty() ? "pty" : "serial:" + place;
}

}  // namespace simrob::host
