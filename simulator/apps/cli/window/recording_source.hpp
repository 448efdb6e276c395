// A recording, for the window to play and scrub.
#pragma once

#include "apps/viewer/playback_source.hpp"
#include "io/recording/recording_reader.hpp"

namespace simrob::host {

class RecordingSource final : public PlaybackSource, private Seekable {
public:
    /// `recording` was opened from `file`, is on its first tick, and must outlive this.
    RecordingSource(RecordingReader& recording, std::filesystem::path file)
        : recording_(recording), file_(std::move(file)) {}

    std::string title() const override;
    const World& world() const override { return recording_.world(); }
    std::vector<const RobotModel*> robots() const override { return recording_.robots(); }
    Revisions revisions() const override { return {.objects = recording_.revisions_made()}; }
    Snapshot snapshot() const override { return recording_.snapshot(); }
    void advance() override { is_over_ = !recording_.next(); }
    std::optional<Ending> ending() const override;
    bool interrupted() const override;
    std::optional<TaskDescription> task(std::size_t robot) const override;
    Seekable* seekable() override { return this; }

private:
    double duration() const override { return recording_.duration(); }
    void seek(double time) override;
    const Snapshot* survey() override;
    std::vector<Bookmark> edits() const override;

    RecordingReader& recording_;
    std::filesystem::path file_;
    std::optional<RecordingReader> surveyor_;
    bool is_over_ = false;
};

}  // namespace simrob::host
