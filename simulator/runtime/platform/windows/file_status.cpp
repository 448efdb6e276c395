#include "runtime/platform/file_status.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

Handle open_shared(const std::filesystem::path& path, DWORD access) {
    return own(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace

FileStamp file_stamp(const std::filesystem::path& path) {
    BY_HANDLE_FILE_INFORMATION status{};
    if (GetFileInformationByHandle(open_shared(path, 0).get(), &status) == 0) return {};
    const auto joined = [](std::uint64_t high, DWORD low) { return high << 32U | low; };
    return {joined(status.nFileIndexHigh, status.nFileIndexLow), joined(status.nFileSizeHigh, status.nFileSizeLow),
            status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime};
}

bool sync_to_disk(const std::filesystem::path& file) {
    errno = EIO;
    return FlushFileBuffers(open_shared(file, GENERIC_WRITE).get()) != 0;
}

/// It takes the rights of its parent. The temporary folder is each user's own.
std::filesystem::path make_private_folder(const std::filesystem::path& parent) {
    std::random_device chance;
    while (true) {
        std::filesystem::path folder = parent / fmt::format("simrob-{:08x}", chance());
        if (_wmkdir(folder.c_str()) == 0) return folder;
        if (errno != EEXIST) return {};
    }
}

bool is_writable(const std::filesystem::path& path) {
    return open_shared(path, FILE_WRITE_DATA) != nullptr;
}

}  // namespace simrob::host
