// Keeps two runs from writing one file.
#pragma once

#include <filesystem>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

/// It leaves nothing on the disk, and ends with its process however that does. It binds only this computer.
class FileLock {
public:
    /// Throws InputError if another holds it. A pipe or a device takes none.
    explicit FileLock(const std::filesystem::path& target);

private:
    Descriptor holder_;
};

}  // namespace simrob::host
