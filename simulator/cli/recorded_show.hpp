// A recording, for the window to play and scrub.
#pragma once

#include "record/recording_reader.hpp"
#include "viewer/show.hpp"

namespace simrob {

class RecordedShow final : public Show, private Tape {
public:
    /// `recording` was opened from `file`, is on its first tick, and must outlive this.
    RecordedShow(RecordingReader& recording, std::filesystem::path file)
        : recording_(recording), file_(std::move(file)) {}

    std::string title() const override;
    const World& world() const override { return recording_.world(); }
    std::vector<const RobotModel*> robots() const override { return recording_.robots(); }
    Edition edition() const override { return {.objects = recording_.revisions_made()}; }
    Snapshot snapshot() const override { return recording_.snapshot(); }
    void advance() override { is_over_ = !recording_.next(); }
    std::optional<Ending> ending() const override;
    bool interrupted() const override;
    Tape* tape() override { return this; }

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

}  // namespace simrob
