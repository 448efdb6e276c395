#include "runtime/platform/file_lock.hpp"

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/hash.hpp"
#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {

/// Files are replaced as they are written, so the lock is a temporary file that the target's path names.
FileLock::FileLock(const std::filesystem::path& target) {
    std::error_code ignored;
    if (target == "-") return;
    std::wstring real = weakly_canonical(absolute(target), ignored).make_preferred();
    CharLowerW(real.data());
    Hash name;
    name.add_bytes(std::filesystem::path(real).string());
    const std::filesystem::path lock =
        std::filesystem::temp_directory_path() / fmt::format("simrob-{:x}", name.value());
    Handle held =
        own(CreateFileW(lock.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (!held && GetLastError() == ERROR_SHARING_VIOLATION)
        throw InputError(Location::in_file(target), "another run is writing this; wait for it, or choose another name");
    holder_ = as_descriptor(std::move(held));
}

}  // namespace simrob::host
