#include "runtime/platform/baud_rate.hpp"

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {

bool set_baud_rate(SystemHandle port, unsigned baud) {
    DCB settings{.DCBlength = sizeof settings};
    if (GetCommState(port, &settings) == 0) return false;
    settings.BaudRate = baud;
    if (SetCommState(port, &settings) == 0 || GetCommState(port, &settings) == 0) return false;
    return settings.BaudRate > 0.97 * baud && settings.BaudRate < 1.03 * baud;
}

}  // namespace simrob::host
