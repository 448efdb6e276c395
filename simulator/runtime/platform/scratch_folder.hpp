// A temporary folder that is deleted with its owner.
#pragma once

#include <filesystem>

namespace simrob::host {

class ScratchFolder {
public:
    /// Its name tells nothing of its use. Throws SystemError.
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// Absolute.
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace simrob::host
