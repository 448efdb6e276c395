#include "tools/run/tracked_files.hpp"

#include <deque>
#include <numeric>
#include "io/files/text.hpp"
#include "io/urdf/model_file.hpp"
#include "runtime/control/worker_process.hpp"

namespace simrob::host {

namespace {

/// A virtual environment, or the marks, which hold a copy of the controller.
bool is_generated(const std::filesystem::path& folder) {
    std::error_code ignored;
    return exists(folder / "pyvenv.cfg", ignored) || exists(folder / "records/gradebook.json", ignored);
}

/// Changes when a Python file in the folder, or in one close below it, is added, edited or removed.
std::uint64_t digest_of_modules(const std::filesystem::path& folder) {
    constexpr std::size_t most_entries = 500;  // the script may lie in a home folder
    std::uint64_t digest = 0;
    std::deque<std::filesystem::path> folders{folder};
    std::error_code ignored;
    for (std::size_t entries = 0; !folders.empty() && entries < most_entries; folders.pop_front()) {
        for (const auto& entry : std::filesystem::directory_iterator(folders.front(), ignored)) {
            const std::filesystem::path& path = entry.path();
            ++entries;
            if (path.filename().string().starts_with('.')) continue;
            if (is_python_file(path)) {
                const FileStamp stamp = file_stamp(path);
                digest += std::accumulate(stamp.begin(), stamp.end(), std::uint64_t{hash_value(path)});
            } else if (entry.is_directory(ignored) && !is_generated(path)) {
                folders.push_back(path);
            }
        }
    }
    return digest;
}

}  // namespace

FileStamp stamp_of(const std::filesystem::path& path) {
    FileStamp stamp = file_stamp(path);
    if (is_python_file(path)) stamp.back() += digest_of_modules(absolute(path).parent_path());
    return stamp;
}

std::string TrackedFiles::read(const std::filesystem::path& path, const Location& asked_at) {
    stamps.emplace(path, stamp_of(path));
    std::string content = disk_.read(path, asked_at);
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".yaml" || extension == ".yml" || extension == ".json" || is_model_file(path)) {
        sources[path.string()] = decode_text(content);
    }
    return content;
}

}  // namespace simrob::host
