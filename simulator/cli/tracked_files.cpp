#include "cli/tracked_files.hpp"

#include <sys/stat.h>

#include "control/worker_process.hpp"
#include "formats/urdf_file.hpp"
#include "model/text.hpp"

namespace simrob {

FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

std::string TrackedFiles::read(const std::filesystem::path& path, const Location& asked_at) {
    stamps.emplace(path, stamp_of(path));
    if (is_python_file(path)) {
        for (const std::string& name : list(path.parent_path())) {  // which it may import
            if (is_python_file(name)) stamps.emplace(path.parent_path() / name, stamp_of(path.parent_path() / name));
        }
    }
    std::string content = disk_.read(path, asked_at);
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".yaml" || extension == ".yml" || extension == ".json" || is_urdf_file(path)) {
        sources[path.string()] = decode_text(content);
    }
    return content;
}

}  // namespace simrob
