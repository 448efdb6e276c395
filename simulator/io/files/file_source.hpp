// The one door through which input files are read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/model/errors.hpp"
#include "core/model/letter_case.hpp"

namespace simrob::host {

/// Between the folders in a variable such as PATH.
inline constexpr const char* path_list_separator = std::filesystem::path::preferred_separator == '/' ? ":" : ";";

class FileSource {
public:
    virtual ~FileSource() = default;

    virtual bool exists(const std::filesystem::path& path) const = 0;

    /// The names of the files and folders in a folder, sorted; none if it cannot be listed.
    virtual std::vector<std::string> list(const std::filesystem::path& folder) const = 0;

    /// A whole file. Throws an InputError that blames `asked_at`.
    virtual std::string read(const std::filesystem::path& path, const Location& asked_at) = 0;

    /// Says that a controller may read this file by itself.
    virtual void note_use(const std::filesystem::path& /*path*/) {}

    /// The file whose path differs from this one at most in letter case, as files made on Windows need.
    std::optional<std::filesystem::path> find_ignoring_case(const std::filesystem::path& path) const;
};

class DiskFiles final : public FileSource {
public:
    bool exists(const std::filesystem::path& path) const override;
    std::vector<std::string> list(const std::filesystem::path& folder) const override;
    std::string read(const std::filesystem::path& path, const Location& asked_at) override;
};

/// Whether a path is a folder's own or one below it, by their spelling.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace simrob::host
