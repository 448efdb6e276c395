// Tells when files that a run was made from have changed.
#pragma once

#include <chrono>
#include <utility>

#include "tools/run/tracked_files.hpp"

namespace simrob::host {

class FileWatch {
public:
    static constexpr std::chrono::milliseconds between_looks{50};

    /// As an attempt to load them found them.
    void expect(FileStamps stamps) { expected_ = std::move(stamps); }

    /// A file that a linker or an editor is still writing differs from one look to the next.
    bool have_changes_settled() {
        const auto now = std::chrono::steady_clock::now();
        if (now - last_look_ < between_looks) return false;
        last_look_ = now;
        FileStamps current = expected_;
        for (auto& [path, stamp] : current) {
            stamp = stamp_of(path);
        }
        return std::exchange(last_seen_, current) == current && current != expected_;
    }

private:
    FileStamps expected_;
    FileStamps last_seen_;
    std::chrono::steady_clock::time_point last_look_;
};

}  // namespace simrob::host
