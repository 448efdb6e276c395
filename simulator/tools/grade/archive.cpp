#include "tools/grade/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>

#include "core/model/errors.hpp"
#include "runtime/platform/utf8_locale.hpp"
#include "tools/grade/submission.hpp"

namespace simrob::host {
namespace {

namespace fs = std::filesystem;

class ArchiveReader {
public:
    explicit ArchiveReader(const fs::path& file) {
        archive_read_support_format_zip_seekable(archive_.get());  // skips an entry without inflating it
        if (!has_extension(file, {".zip"})) {
            for (const auto support :
                 {archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
                  archive_read_support_format_tar, archive_read_support_filter_gzip, archive_read_support_filter_xz}) {
                support(archive_.get());
            }
        }
        if (archive_read_open_filename(archive_.get(), file.string().c_str(), 1 << 16) != ARCHIVE_OK) refuse();
    }

    /// Turns to the next entry, and gives its path.
    std::optional<fs::path> next() {
        const int status = archive_read_next_header(archive_.get(), &entry_);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status < ARCHIVE_WARN || archive_entry_pathname(entry_) == nullptr) refuse();
        std::string name = archive_entry_pathname(entry_);
        std::ranges::replace(name, '\\', '/');
        const fs::path path = name;
        if (path.is_absolute() || name.find(":/") == 1 || std::count(path.begin(), path.end(), "..") > 0) {
            throw Unusable(fmt::format("the zip's entry '{}' points outside it; make a zip of only your folder", name));
        }
        return path.lexically_normal();
    }

    /// Of the entry at hand. `wants_more` is told the size of each piece that is written.
    void extract(const fs::path& folder, const fs::path& path, const std::function<bool(std::size_t)>& wants_more) {
        const bool is_file = archive_entry_filetype(entry_) == AE_IFREG && path.has_filename();
        if (!is_file ||
            std::any_of(path.begin(), path.end(), [](const fs::path& part) { return is_clutter(part.string()); }))
            return;
        create_directories((folder / path).parent_path());
        std::ofstream file(folder / path, std::ios::binary);
        std::array<char, 1 << 16> chunk;
        for (bool goes_on = !is_document(path); file && goes_on;) {
            const la_ssize_t count = archive_read_data(archive_.get(), chunk.data(), chunk.size());
            if (count < 0) refuse();
            file.write(chunk.data(), count);
            goes_on = count > 0 && wants_more(count);
        }
        if (!file.flush()) throw fs::filesystem_error("cannot write", folder / path, {errno, std::generic_category()});
    }

private:
    [[noreturn]] void refuse() const {
        const char* cause = archive_error_string(archive_.get());
        throw Unusable(fmt::format("the zip cannot be read ({}); make it again, without a password",
                                   cause != nullptr ? cause : "it is damaged"));
    }

    Utf8Locale locale_;  ///< libarchive loses names that the locale cannot spell
    std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
    archive_entry* entry_ = nullptr;
};

}  // namespace

void Quota::add_entry(const fs::path& relative) {
    constexpr std::size_t most_entries = 10'000;
    constexpr std::size_t longest_path = 1000;  // bytes
    if (++entries_ > most_entries) {
        throw Unusable(fmt::format("it has more than {} files; hand in only your source files", most_entries));
    }
    if (relative.native().size() > longest_path)
        throw Unusable("its folders are nested too deep; use fewer levels of folders");
}

void Quota::add_bytes(std::uint64_t count) {
    bytes_ += count;
    if (bytes_ <= most_bytes_) return;
    throw Unusable(fmt::format("it holds more than {} MB; hand in only your source files", most_bytes_ / 1'000'000));
}

bool is_archive(const fs::path& file) {
    std::error_code unreadable;
    return is_regular_file(file, unreadable) &&
           (has_extension(file, {".zip", ".7z", ".rar", ".tar", ".tgz"}) ||
            (has_extension(file, {".gz", ".xz"}) && has_extension(file.stem(), {".tar"})));
}

Paths list_archive(const fs::path& file) {
    constexpr std::size_t most_listed = 200'000;
    Paths paths;
    try {
        ArchiveReader reader(file);
        for (std::optional<fs::path> path; paths.size() < most_listed && (path = reader.next());) {
            paths.push_back(*path);
        }
    } catch (const Unusable&) {
        return paths;  // unpacking it will say why
    }
    return paths;
}

void extract_archive(const fs::path& file, const fs::path& folder, Quota& quota) {
    ArchiveReader reader(file);
    while (const std::optional<fs::path> path = reader.next()) {
        quota.add_entry(*path);
        reader.extract(folder, *path, [&](std::size_t count) {
            quota.add_bytes(count);
            return true;
        });
    }
}

void extract_download(const fs::path& file, const fs::path& folder, std::uint64_t longest) {
    try {
        ArchiveReader reader(file);
        while (const std::optional<fs::path> path = reader.next()) {
            std::uint64_t written = 0;
            reader.extract(folder, *path, [&](std::size_t count) { return (written += count) < longest; });
        }
    } catch (const Unusable& problem) {
        throw InputError(
            Location::in_file(file),
            fmt::format("{}. If this is the download of a whole class, download it again", problem.what()));
    } catch (const fs::filesystem_error& error) {
        throw SystemError(fmt::format("cannot unpack '{}' from '{}': {}; free some space, or unzip it yourself",
                                      error.path1().filename().string(), file.string(), error.code().message()));
    }
}

}  // namespace simrob::host
