#include "study/grading/unpacking.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <fstream>
#include <memory>

#include "model/file_source.hpp"
#include "study/grading/submission.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 10'000;
constexpr std::size_t longest_path = 1000;  // bytes

bool is_clutter(const std::string& name) {
    return (name.starts_with('.') && name != ".") || name == "__MACOSX" || name == "__pycache__" ||
           name == "CMakeFiles";
}

/// A build folder, a Python environment, or the marks of a practice run.
bool is_generated(const fs::path& folder) {
    return (exists(folder / "CMakeCache.txt") && !exists(folder / "CMakeLists.txt")) || exists(folder / "pyvenv.cfg") ||
           exists(folder / "marks.xml");
}

bool is_zip(const fs::path& file) {
    return is_regular_file(file) && lower_case(file.extension()) == ".zip";
}

/// Counts what is unpacked as it comes, since an archive can lie about its sizes.
class Quota {
public:
    explicit Quota(std::uint64_t most_bytes) : most_bytes_(most_bytes) {}

    void add_entry(const fs::path& relative) {
        if (++entries_ > most_entries) {
            throw Unusable(fmt::format("it has more than {} files; hand in only your source files", most_entries));
        }
        if (relative.native().size() > longest_path) throw Unusable("its folders are nested too deep; flatten them");
    }

    void add_bytes(std::uint64_t count) {
        bytes_ += count;
        if (bytes_ <= most_bytes_) return;
        throw Unusable(
            fmt::format("it holds more than {} MB; hand in only your source files", most_bytes_ / 1'000'000));
    }

private:
    std::uint64_t most_bytes_;
    std::uint64_t bytes_ = 0;
    std::size_t entries_ = 0;
};

/// libarchive converts names to the thread's locale, and loses those that it cannot spell.
class Utf8Locale {
public:
    Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), earlier_(uselocale(utf8_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(earlier_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t earlier_;
};

[[noreturn]] void refuse_zip(archive* zip) {
    const char* cause = archive_error_string(zip);
    throw Unusable(fmt::format("the zip cannot be read ({}); make it again, without a password",
                               cause != nullptr ? cause : "it is damaged"));
}

fs::path path_in_zip(archive* zip, archive_entry* entry) {
    if (archive_entry_pathname(entry) == nullptr) refuse_zip(zip);
    std::string name = archive_entry_pathname(entry);
    std::ranges::replace(name, '\\', '/');
    fs::path path = name;
    if (path.is_absolute() || name.find(":/") == 1 || std::count(path.begin(), path.end(), "..") > 0) {
        throw Unusable(fmt::format("the zip's entry '{}' points outside it; zip your folder by itself", name));
    }
    return path;
}

void extract_file(archive* zip, const fs::path& target, Quota& quota) {
    create_directories(target.parent_path());
    std::ofstream file(target, std::ios::binary);
    std::array<char, 1 << 16> chunk;
    for (la_ssize_t count = 0; file && (count = archive_read_data(zip, chunk.data(), chunk.size())) != 0;) {
        if (count < 0) refuse_zip(zip);
        quota.add_bytes(count);
        file.write(chunk.data(), count);
    }
    if (!file.flush()) throw fs::filesystem_error("cannot write", target, {errno, std::generic_category()});
}

void extract_zip(const fs::path& file, const fs::path& folder, std::uint64_t most_bytes) {
    Quota(most_bytes).add_bytes(file_size(file));
    Quota quota(most_bytes);
    const Utf8Locale locale;
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip_seekable(zip.get());  // skips an entry without inflating it
    if (archive_read_open_filename(zip.get(), file.c_str(), 1 << 16) != ARCHIVE_OK) refuse_zip(zip.get());
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN) refuse_zip(zip.get());
        const fs::path path = path_in_zip(zip.get(), entry);
        quota.add_entry(path);
        const bool is_file = archive_entry_filetype(entry) == AE_IFREG && path.has_filename();
        if (is_file && std::none_of(path.begin(), path.end(), is_clutter))
            extract_file(zip.get(), folder / path, quota);
    }
}

void copy_plain_file(const fs::path& from, const fs::path& to, Quota& quota) {
    quota.add_bytes(file_size(from));
    create_directories(to.parent_path());
    copy_file(from, to);
}

void copy_folder(const fs::path& from, const fs::path& to, Quota& quota) {
    for (fs::recursive_directory_iterator entry(from), end; entry != end; ++entry) {
        const fs::path relative = entry->path().lexically_relative(from);
        quota.add_entry(relative);
        if (entry->is_symlink() || is_clutter(relative.filename()) || (entry->is_directory() && is_generated(*entry))) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && relative.filename() != "CMakeCache.txt") {
            copy_plain_file(*entry, to / relative, quota);
        }
    }
}

/// The file or folder that is left after going down for as long as a folder holds just one thing.
fs::path unwrapped(fs::path path) {
    while (is_directory(path)) {
        const std::vector<fs::path> inside{fs::directory_iterator(path), fs::directory_iterator()};
        if (inside.size() != 1) break;
        path = inside.front();
    }
    return path;
}

}  // namespace

fs::path unpack(const fs::path& submission, const fs::path& folder, std::uint64_t most_bytes) {
    Quota quota(most_bytes);
    fs::path work = folder / "submission";
    create_directories(work);
    if (is_directory(submission)) {
        copy_folder(submission, work, quota);
    } else if (is_regular_file(submission)) {
        copy_plain_file(submission, work / submission.filename(), quota);
    } else {
        throw Unusable("it is neither a file nor a folder; hand in the files themselves, not a link to them");
    }
    if (const fs::path zip = unwrapped(work); is_zip(zip)) {
        const fs::path extracted = folder / "extracted";
        create_directories(extracted);
        extract_zip(zip, extracted, most_bytes);
        remove_all(work);
        create_directories(work);
        Quota fresh(most_bytes);
        copy_folder(extracted, work, fresh);  // only now can generated folders be told from the rest
        remove_all(extracted);
    }
    const fs::path top = unwrapped(work);
    return is_directory(top) ? top : top.parent_path();
}

}  // namespace simrob
