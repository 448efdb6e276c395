#include <sstream>

#include "runtime/platform/open_log.hpp"

namespace simrob::host {

OpenedFiles OpenLog::take() {
    OpenedFiles opened;
    std::istringstream entries(take_bytes());
    for (std::string entry; std::getline(entries, entry, '\0');) {
        if (entry.size() < 2) continue;
        (entry.front() == 'w' ? opened.written : opened.read)
            .insert(std::filesystem::path(entry.substr(1)).lexically_normal());
    }
    return opened;
}

}  // namespace simrob::host
