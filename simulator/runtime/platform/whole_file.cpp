#include "runtime/platform/whole_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "runtime/platform/descriptor.hpp"

namespace simrob::host {

void sync_and_publish(DraftFile& draft) {
    draft.flush();
    if (!draft.is_for_stream()) {
        const Descriptor file(open(draft.path().c_str(), O_RDONLY | O_CLOEXEC));
        if (file.get() < 0 || fsync(file.get()) != 0) draft.fail();
    }
    draft.publish();
}

void write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
    DraftFile draft(path);
    draft.write(bytes);
    sync_and_publish(draft);
}

}  // namespace simrob::host
