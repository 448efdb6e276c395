#include "runtime/platform/scratch_folder.hpp"

#include <fmt/format.h>

#include <thread>

#include "core/model/errors.hpp"
#include "runtime/platform/file_status.hpp"

namespace simrob::host {

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) : path_(make_private_folder(canonical(parent))) {
    if (path_.empty()) {
        throw SystemError(fmt::format("cannot make a folder in '{}': {}; free some space or set TMPDIR",
                                      parent.string(), std::generic_category().message(errno)));
    }
}

ScratchFolder::~ScratchFolder() {
    // The children of a process that was just killed may go on writing for a moment.
    for (int attempt = 0; attempt < 20; ++attempt) {
        std::error_code error;
        remove_all(path_, error);
        if (!error) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
}

}  // namespace simrob::host
