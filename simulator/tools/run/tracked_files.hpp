// The user's disk, with a note of every file that was read: to watch them, and to keep their texts in a recording.
#pragma once

#include <map>

#include "io/files/file_source.hpp"
#include "io/recording/recording.hpp"
#include "runtime/platform/file_status.hpp"

namespace simrob::host {

using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// Differs after any change to a file, or for a Python file to those that it may import.
FileStamp stamp_of(const std::filesystem::path& path);

class TrackedFiles final : public FileSource {
public:
    bool exists(const std::filesystem::path& path) const override { return disk_.exists(path); }
    std::vector<std::string> list(const std::filesystem::path& folder) const override { return disk_.list(folder); }
    std::string read(const std::filesystem::path& path, const Location& asked_at) override;

    FileStamps stamps;    ///< from just before each was read, even if that failed
    SourceFiles sources;  ///< those that users write by hand

private:
    DiskFiles disk_;
};

}  // namespace simrob::host
