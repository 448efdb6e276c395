#include "runtime/platform/whole_file.hpp"

#include "runtime/platform/file_status.hpp"

namespace simrob::host {

void sync_and_publish(DraftFile& draft) {
    draft.flush();
    if (!draft.is_for_stream() && !sync_to_disk(draft.path())) draft.fail();
    draft.publish();
}

void write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
    DraftFile draft(path);
    draft.write(bytes);
    sync_and_publish(draft);
}

}  // namespace simrob::host
