// Text as people save it.
#pragma once

#include <string>

namespace simrob::host {

/// A file's bytes as UTF-8, without a byte order mark. UTF-16 is known by its mark.
std::string decode_text(std::string bytes);

}  // namespace simrob::host
