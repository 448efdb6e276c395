#include "tools/inspect/export.hpp"

#include "io/recording/recording_reader.hpp"
#include "tools/batch/batch.hpp"

namespace simrob::host {

std::size_t export_csv(const ExportRequest& request) {
    if (is_result_store(request.file)) {
        if (request.extras.any())
            throw InputError(Location::in_option("--include"), "a batch's results hold no poses; export a recording");
        return export_results(ResultStore(request.file), request.out);
    }
    RecordingReader recording(request.file);
    TraceWriter trace(request.out, recording.robots(), request.extras);
    while (recording.next() && recording.is_tick()) {
        trace.add(recording.snapshot(), recording.world());
    }
    trace.finish();
    return trace.row_count();
}

}  // namespace simrob::host
