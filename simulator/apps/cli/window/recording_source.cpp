#include "apps/cli/window/recording_source.hpp"

#include "runtime/platform/application/interruption.hpp"
#include "tools/run/run_outputs.hpp"

namespace simrob::host {

std::string RecordingSource::title() const {
    const RunDescription& run = recording_.run();
    return title_of({run.scenario, run.seed}) + " (replay)";
}

std::optional<Ending> RecordingSource::ending() const {
    if (!is_over_ && recording_.is_tick()) return std::nullopt;
    const std::optional<RunSummary>& summary = recording_.summary();
    if (summary) return Ending{summary->good, summary->outcome, summary->detail};
    return Ending{false, "cut short", "The run was stopped before its end."};
}

bool RecordingSource::interrupted() const {
    return was_interrupted();
}

std::optional<TaskDescription> RecordingSource::task(std::size_t robot) const {
    return task_among(recording_.run().tasks, robot);
}

void RecordingSource::seek(double time) {
    recording_.seek(time);
    is_over_ = false;
}

const Snapshot* RecordingSource::survey() {
    RecordingReader& reader = surveyor_ ? *surveyor_ : surveyor_.emplace(file_);
    return reader.next() ? &reader.snapshot() : nullptr;
}

/// A drag leaves a revision in every tick, and gets one bookmark.
std::vector<Bookmark> RecordingSource::edits() const {
    std::vector<Bookmark> marks;
    const Revision* last = nullptr;
    for (const Revision& revision : recording_.revisions()) {
        constexpr double longest_pause = 1;  // s
        const bool goes_on =
            last != nullptr && last->what == revision.what && revision.time - last->time < longest_pause;
        if (!goes_on) marks.push_back({Bookmark::Kind::edit, revision.time, revision.what});
        last = &revision;
    }
    return marks;
}

}  // namespace simrob::host
