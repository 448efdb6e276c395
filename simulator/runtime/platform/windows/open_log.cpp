#include "runtime/platform/open_log.hpp"

#include <fmt/format.h>

#include <atomic>

#include "core/model/errors.hpp"
#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {

/// Workers share its position with us, and so each writes at the end.
OpenLog::OpenLog() {
    static std::atomic<unsigned> count = 0;
    const std::filesystem::path name =
        std::filesystem::temp_directory_path() / fmt::format("simrob-opened-{}-{}", GetCurrentProcessId(), count++);
    file_ = as_descriptor(own(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                                          FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr)));
    if (file_.get() < 0) throw SystemError("cannot make a temporary file: " + describe_error());
}

std::string OpenLog::take_bytes() {
    HANDLE file = handle_of(file_.get());
    std::string bytes(GetFileSize(file, nullptr), '\0');
    SetFilePointer(file, 0, nullptr, FILE_BEGIN);
    DWORD count = 0;
    if (ReadFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) == 0 ||
        SetFilePointer(file, 0, nullptr, FILE_BEGIN) != 0 || SetEndOfFile(file) == 0)
        throw SystemError("cannot read a temporary file: " + describe_error());
    return bytes;
}

}  // namespace simrob::host
