// Writes a run as it happens, so that whatever stops it, the file is whole up to its last second.
#pragma once

#include <chrono>
#include <optional>

#include "core/model/snapshot.hpp"
#include "io/files/file_source.hpp"
#include "io/recording/database.hpp"
#include "io/recording/mesh_store.hpp"
#include "io/recording/recording.hpp"
#include "io/recording/stored_population.hpp"

namespace simrob::host {

/// Failures throw SystemError.
class RecordingWriter {
public:
    /// The old file at `target` stays until the description is stored. Textures are read through `files`, which must
    /// outlive this.
    RecordingWriter(const std::filesystem::path& target, const RunDescription& run, const SourceFiles& sources,
                    FileSource& files);

    /// A tick, after the controllers have decided.
    void add(const Snapshot& decided);
    /// An edit by hand, after which the world has these objects. It is stored with the next tick.
    void revise(const std::string& what, const std::vector<Object>& objects);
    /// The state at the end, in which no controller has decided. A run that was stopped early has no summary.
    void finish(const Snapshot& last, const std::optional<RunSummary>& summary);

private:
    struct Tables {
        explicit Tables(const std::filesystem::path& path);

        Database database;
        Statement tick;
        Statement state;
        Statement reading;
        stored::PopulationWriter population;
    };

    void note_moving(const std::vector<Object>& objects);
    void add_frame(const Snapshot& snapshot, bool decided);
    void add_robot(std::size_t robot, const RobotSnapshot& now);
    [[noreturn]] void fail(const DatabaseError& error) const;

    std::filesystem::path target_;
    stored::MeshStore meshes_;
    std::string revised_by_;  ///< the edits since the last tick
    std::vector<Object> revised_objects_;
    std::optional<Tables> tables_;
    std::vector<std::size_t> moving_objects_;
    std::vector<std::vector<std::uint64_t>> stored_counts_;          ///< of each robot's readings
    std::vector<std::shared_ptr<const ReportedGrid>> stored_grids_;  ///< the last of each robot
    std::uint64_t frames_ = 0;
    std::optional<double> saved_until_;
    std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace simrob::host
