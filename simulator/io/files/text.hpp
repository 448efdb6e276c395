// Text as people save it.
#pragma once

#include <string>

namespace simrob::host {

/// A file's text without its byte order mark. If that names another encoding than UTF-8, the text is converted.
/// Otherwise its bytes stay as they are, valid or not.
std::string decode_text(std::string bytes);

}  // namespace simrob::host
