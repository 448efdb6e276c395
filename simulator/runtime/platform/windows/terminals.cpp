#include "runtime/platform/terminals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/model/letter_case.hpp"
#include "runtime/platform/link_error.hpp"
#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

std::string ports_at_hand() {
    std::vector<std::string> ports;
    for (int number = 1; number <= 256; ++number) {
        const std::string name = fmt::format("COM{}", number);
        if (std::array<char, MAX_PATH> device{}; QueryDosDeviceA(name.c_str(), device.data(), MAX_PATH) != 0)
            ports.push_back("serial:" + name);
    }
    if (ports.empty()) return "No port was found: plug the board in, with a cable that carries data";
    return fmt::format("Try {}", fmt::join(ports, " or "));
}

std::string explain_port_failure(DWORD error) {
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
        return "there is no such port. " + ports_at_hand();
    if (error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION)
        return "another program is using it. Close any serial monitor, or other simrob";
    return describe_error(error);
}

}  // namespace

bool is_port_name(std::string_view name) {
    return name.size() > 3 && lower_case(std::string(name)).starts_with("com") &&
           name.find_first_not_of("0123456789", 3) == std::string_view::npos;
}

bool is_serial_port(const std::filesystem::path& path) {
    return is_port_name(path.string());
}

Descriptor open_serial_port(const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) {
        return LinkError(fmt::format("cannot open '{}': {}", path.string(), cause));
    };
    if (!is_serial_port(path)) throw failure("this is not a serial port. " + ports_at_hand());
    const std::wstring device = LR"(\\.\)" + path.native();  // those from COM10 up have no other name
    Handle port = own(CreateFileW(device.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_OVERLAPPED, nullptr));
    if (!port) throw failure(explain_port_failure(GetLastError()));

    DCB settings{.DCBlength = sizeof settings,
                 .BaudRate = CBR_115200,
                 .fBinary = TRUE,
                 .fDtrControl = DTR_CONTROL_ENABLE,
                 .fRtsControl = RTS_CONTROL_ENABLE,
                 .ByteSize = 8,
                 .XonChar = 17,
                 .XoffChar = 19};
    COMMTIMEOUTS timeouts{};  // none, whatever the last program has left
    SetCommState(port.get(), &settings);
    if (SetCommTimeouts(port.get(), &timeouts) == 0) throw failure(describe_error());
    PurgeComm(port.get(), PURGE_RXCLEAR);
    return as_descriptor(std::move(port));
}

std::size_t bytes_to_ask_of(SystemHandle port, std::size_t most) {
    DWORD errors = 0;
    COMSTAT status{};
    ClearCommError(port, &errors, &status);
    return std::clamp<std::size_t>(status.cbInQue, 1, most);
}

PseudoTerminal::PseudoTerminal(std::filesystem::path /*alias*/) {
    throw LinkError("Windows has no pseudo-terminals; use tcp:PORT, or a port such as serial:COM3");
}

PseudoTerminal::~PseudoTerminal() = default;

}  // namespace simrob::host
