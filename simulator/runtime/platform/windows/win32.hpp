// The Windows API, and what its users here share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// These need that one first.
#include <psapi.h>
#include <tlhelp32.h>

#include <csignal>
#include <filesystem>
#include <memory>
#include <string>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either value that means failure.
inline Handle own(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline HANDLE handle_of(int descriptor) {
    return descriptor < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

inline Descriptor as_descriptor(Handle handle) {
    return Descriptor(handle ? _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY) : -1);
}

inline Handle duplicate(HANDLE handle, bool is_inheritable) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, is_inheritable, DUPLICATE_SAME_ACCESS);
    return own(copy);
}

inline std::wstring widen(const std::string& utf8) {
    const auto size = static_cast<int>(utf8.size());
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
}

inline std::string describe_error(DWORD error = GetLastError()) {
    return std::system_category().message(static_cast<int>(error));
}

/// Of an open process, s.
/// `get_times` is GetThreadTimes for a thread.
inline double cpu_time_of(HANDLE process, decltype(&GetProcessTimes) get_times = GetProcessTimes) {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    get_times(process, &unused, &unused, &kernel, &user);
    const auto seconds = [](FILETIME time) { return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime); };
    return seconds(kernel) + seconds(user);
}

/// The signal that a crash would be elsewhere; 0 if `code` is of none.
inline int signal_for(DWORD code) {
    constexpr DWORD heap_corruption = 0xC0000374;
    constexpr DWORD fast_failure = 0xC0000409;  // what MSVC's abort ends with
    switch (code) {
        case EXCEPTION_ACCESS_VIOLATION:
        case EXCEPTION_STACK_OVERFLOW:
        case EXCEPTION_IN_PAGE_ERROR:
            return SIGSEGV;
        case EXCEPTION_INT_DIVIDE_BY_ZERO:
        case EXCEPTION_INT_OVERFLOW:
            return SIGFPE;
        case EXCEPTION_ILLEGAL_INSTRUCTION:
        case EXCEPTION_PRIV_INSTRUCTION:
        case EXCEPTION_BREAKPOINT:
            return SIGILL;
        case heap_corruption:
        case fast_failure:
            return SIGABRT;
        default:
            return 0;
    }
}

/// The event by which the host asks a worker where it is. sdk/python/simrob/_system.py has the same.
inline std::wstring stack_request_name(DWORD worker) {
    return L"simrob-stack-" + std::to_wstring(worker);
}

}  // namespace simrob::host
