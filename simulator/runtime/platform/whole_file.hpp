// Replaces a user's file so that even a power cut leaves the old one or the whole new one.
#pragma once

#include "io/files/draft_file.hpp"

namespace simrob::host {

/// Waits until the draft is on the disk, and then publishes it. Throws SystemError.
void sync_and_publish(DraftFile& draft);

/// The same, from the file's content.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace simrob::host
