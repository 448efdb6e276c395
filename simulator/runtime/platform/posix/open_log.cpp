#include "runtime/platform/open_log.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <sstream>

#include "core/model/errors.hpp"

namespace simrob::host {

OpenLog::OpenLog() : file_(memfd_create("opened", MFD_CLOEXEC)) {
    if (fcntl(file_.get(), F_SETFL, O_APPEND) != 0)
        throw SystemError("cannot make a file in memory: " + std::generic_category().message(errno));
}

OpenedFiles OpenLog::take() {
    std::string bytes(lseek(file_.get(), 0, SEEK_END), '\0');
    if (pread(file_.get(), bytes.data(), bytes.size(), 0) < 0 || ftruncate(file_.get(), 0) != 0)
        throw SystemError("cannot read a file in memory: " + std::generic_category().message(errno));
    OpenedFiles opened;
    std::istringstream entries(bytes);
    for (std::string entry; std::getline(entries, entry, '\0');) {
        if (entry.size() < 2) continue;
        (entry.front() == 'w' ? opened.written : opened.read)
            .insert(std::filesystem::path(entry.substr(1)).lexically_normal());
    }
    return opened;
}

}  // namespace simrob::host
