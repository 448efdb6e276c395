// Writes a file under a temporary name, so that an interruption leaves the old file or the whole new one.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace simrob::host {

/// For writing. Null after a failure, whose cause is in errno: EEXIST if the file is there.
std::FILE* open_new_file(const std::filesystem::path& path);

/// Failures throw SystemError. A draft that is not published is deleted.
class DraftFile {
public:
    /// Creates the draft in the folder of `target`, under a name that this process has not used before.
    explicit DraftFile(std::filesystem::path target);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    const std::filesystem::path& path() const { return path_; }

    void write(std::string_view bytes);
    void flush();
    /// Ends the writing. Windows neither loads nor renames a file before that.
    void close();
    /// Replaces the target. One that is a pipe or a device, such as /dev/stderr, is written to instead.
    /// It does not wait for the disk, as runtime/platform/whole_file.hpp does.
    void publish();

    bool is_for_stream() const { return target_is_stream_; }
    [[noreturn]] void fail(std::error_code cause = {errno, std::generic_category()}) const;

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
    bool target_is_stream_ = false;
    std::FILE* file_ = nullptr;
};

}  // namespace simrob::host
