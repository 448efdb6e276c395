#include "io/files/file_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace simrob::host {

namespace fs = std::filesystem;

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

std::optional<fs::path> FileSource::find_ignoring_case(const fs::path& path) const {
    if (exists(path)) return path;
    fs::path found = path.root_path();
    for (const fs::path& step : path.relative_path()) {
        const std::vector<std::string> names = list(found);
        const auto match = std::ranges::find(names, lower_case(step.string()), lower_case);
        const bool exact = std::ranges::binary_search(names, step.string());
        found /= exact || match == names.end() ? step : fs::path(*match);
    }
    return exists(found) ? std::optional(found) : std::nullopt;
}

bool DiskFiles::exists(const fs::path& path) const {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

std::vector<std::string> DiskFiles::list(const fs::path& folder) const {
    std::vector<std::string> names;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

std::string DiskFiles::read(const fs::path& path, const Location& asked_at) {
    const auto refuse = [&](std::string_view cause) {
        return InputError(asked_at, fmt::format("cannot read '{}': {}", path.string(), cause));
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        const std::string match = closest_match(path.filename().string(), list(path.parent_path()));
        if (!match.empty()) throw refuse(fmt::format("no such file; did you mean {}?", match));
        throw refuse(asked_at.is_file ? "no such file. A path in a file is relative to that file's folder"
                                      : "no such file. Check the path; a bundled name has no folder or extension");
    }
    if (error) throw refuse(error.message());
    if (fs::is_directory(status)) throw refuse("it is a folder; name a file in it");
    if (!fs::is_regular_file(status)) throw refuse("it is a pipe or a device; save the data in a file first");

    constexpr std::uintmax_t largest_file = 1U << 30U;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw refuse(error.message());
    if (size > largest_file) throw refuse("it is larger than the limit of 1 GiB; simplify it");

    std::string content(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(content.data(), static_cast<std::streamsize>(size))) {
        throw refuse(std::generic_category().message(errno));
    }
    return content;
}

}  // namespace simrob::host
