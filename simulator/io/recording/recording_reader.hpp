// Reads a recording from its start, or from any tick. A file that is damaged, or is no recording, throws InputError.
#pragma once

#include <optional>

#include "core/model/snapshot.hpp"
#include "io/recording/database.hpp"
#include "io/recording/stored_json.hpp"

namespace simrob::host {

bool is_recording_file(const std::filesystem::path& path);

class RecordingReader {
public:
    explicit RecordingReader(std::filesystem::path path);

    const RunDescription& run() const { return run_; }
    std::vector<const RobotModel*> robots() const;
    /// Nothing if the run was stopped or killed before its end.
    const std::optional<RunSummary>& summary() const { return summary_; }
    std::uint64_t tick_count() const { return tick_count_; }
    double duration() const { return duration_; }

    /// Moves `snapshot` to the next tick, or after the last to the state at the end. False if there is no more.
    bool next();
    /// Moves `snapshot` to the last state that is no later than `time`, or else to the first.
    void seek(double time);
    const Snapshot& snapshot() const { return snapshot_; }
    /// False for the state at the end.
    bool is_tick() const { return is_tick_; }

    /// The edits by hand, in order.
    const std::vector<Revision>& revisions() const { return revisions_; }
    /// How many of them came before `snapshot`.
    std::size_t revisions_made() const { return revisions_made_; }
    /// As they have left it.
    const World& world() const { return world_; }

private:
    struct Cursors {
        explicit Cursors(const Database& database);
        /// Puts each before its first unused row. Meanwhile a run that is still writing the file can go on.
        void let_go();

        Statement tick;
        Statement state;
        Statement reading;
        // The last rows that have been used.
        std::int64_t used_tick = -1;
        std::int64_t used_state = 0;
        std::int64_t used_reading = 0;
    };

    void open();
    void read_frame();
    void follow_revisions(std::int64_t tick);
    void place_objects();
    /// From which on the rows of `readings` hold every sensor's newest one at a tick.
    std::int64_t first_reading_needed(std::int64_t tick) const;
    void read_state(std::size_t robot, std::int64_t tick);
    void read_readings(std::int64_t tick);
    std::shared_ptr<const ReportedGrid> grid_at(std::size_t robot, std::int64_t tick);
    [[noreturn]] void refuse(const DatabaseError& error) const;

    std::filesystem::path path_;
    std::optional<Database> database_;
    stored::Meshes meshes_;
    RunDescription run_;
    std::vector<Revision> revisions_;
    std::size_t revisions_made_ = 0;
    World world_;
    std::optional<RunSummary> summary_;
    std::uint64_t tick_count_ = 0;
    double duration_ = 0;
    std::int64_t last_tick_ = -1;     ///< when it was opened
    std::optional<Cursors> cursors_;  ///< until the end
    Snapshot snapshot_;
    std::int64_t population_tick_ = -1;  ///< the one that `snapshot_` has the population of
    bool is_tick_ = false;
    bool has_grids_ = false;
    std::map<std::size_t, std::pair<std::int64_t, std::shared_ptr<const ReportedGrid>>>
        grids_;  ///< by robot, with its tick
};

}  // namespace simrob::host
