// The user's disk, with a fingerprint of every file that is read.
#pragma once

#include <utility>

#include "io/files/file_source.hpp"
#include "io/results/result_store.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/open_log.hpp"

namespace simrob::host {

/// Installed files are named from the installation, and others from the working folder, so that both can be moved.
class DigestedFiles final : public FileSource {
public:
    bool exists(const std::filesystem::path& path) const override { return disk_.exists(path); }
    std::vector<std::string> list(const std::filesystem::path& folder) const override { return disk_.list(folder); }
    std::string read(const std::filesystem::path& path, const Location& asked_at) override;
    void note_use(const std::filesystem::path& path) override;

    /// What a controller itself writes is no input, even if it reads that too.
    void note_opened(const OpenedFiles& opened);

    /// Of the files that have been read since the last call.
    InputDigests take_digests() { return std::exchange(digests_, {}); }
    /// What these files, and the simulator itself, come to now.
    InputDigests digest_anew(const InputDigests& earlier);

private:
    std::string name_of_file(const std::filesystem::path& path) const;
    std::string digest_of_file(const std::filesystem::path& path);

    std::filesystem::path installation_ = installation_prefix();
    DiskFiles disk_;
    InputDigests digests_;
    std::map<std::filesystem::path, std::pair<std::string, std::string>> known_;  ///< a size and date, and its digest
    std::set<std::filesystem::path> written_;
};

}  // namespace simrob::host
