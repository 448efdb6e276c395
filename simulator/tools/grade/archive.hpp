// Zips and their like, which may lie about their sizes or point outside themselves.
#pragma once

#include "tools/grade/source_files.hpp"

namespace simrob::host {

/// Counts what is unpacked as it comes. Throws Unusable past a limit.
class Quota {
public:
    explicit Quota(std::uint64_t most_bytes) : most_bytes_(most_bytes) {}

    void add_entry(const std::filesystem::path& relative);
    void add_bytes(std::uint64_t count);

private:
    std::uint64_t most_bytes_;
    std::uint64_t bytes_ = 0;
    std::size_t entries_ = 0;
};

/// By its name.
bool is_archive(const std::filesystem::path& file);

/// As far as it can be read.
Paths list_archive(const std::filesystem::path& file);

/// Only plain files, and no clutter. Documents are left empty. Throws Unusable or filesystem_error.
void extract_archive(const std::filesystem::path& file, const std::filesystem::path& folder, Quota& quota);

/// The same for a whole class, where one student's fault must not stop the others: files are cut at `longest` bytes.
/// Throws InputError.
void extract_download(const std::filesystem::path& file, const std::filesystem::path& folder, std::uint64_t longest);

}  // namespace simrob::host
