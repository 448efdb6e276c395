#include "io/recording/recording_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/files/draft_file.hpp"
#include "io/recording/compression.hpp"
#include "io/recording/stored_json.hpp"
#include "io/recording/stored_poses.hpp"

namespace simrob::host {
namespace {

constexpr const char* recording_schema = R"(
CREATE TABLE run (description TEXT, summary TEXT);
CREATE TABLE sources (path TEXT, content TEXT);
CREATE TABLE meshes (mesh INTEGER PRIMARY KEY, description TEXT);
CREATE TABLE mesh_parts (mesh INTEGER, part INTEGER, vertices BLOB, triangles BLOB);
CREATE TABLE images (image INTEGER PRIMARY KEY, content BLOB);
CREATE TABLE textures (mesh INTEGER, material INTEGER, image INTEGER);
CREATE TABLE ticks (tick INTEGER PRIMARY KEY, time REAL, decided INTEGER, moving_objects BLOB);
CREATE TABLE states (
    tick INTEGER, robot INTEGER, x REAL, y REAL, z REAL, yaw REAL, links BLOB, speed REAL, turn_rate REAL, distance REAL,
    contacts INTEGER, progress TEXT, command_form TEXT, command_speed REAL, command_steer REAL, command_turn_rate REAL,
    command_wheels BLOB, actuations TEXT, state TEXT, report TEXT, touch BLOB, command_left REAL, task_status TEXT);
CREATE TABLE readings (tick INTEGER, robot INTEGER, sensor INTEGER, time REAL, count INTEGER, "values" BLOB, pose BLOB,
    echo BLOB, image BLOB);
CREATE TABLE grids (robot INTEGER, tick INTEGER, description TEXT, cells BLOB, PRIMARY KEY (robot, tick));
CREATE TABLE revisions (tick INTEGER PRIMARY KEY, time REAL, what TEXT, objects TEXT);
)";

void store_description(const std::filesystem::path& path, const RunDescription& run, const SourceFiles& sources,
                       stored::MeshStore& meshes) {
    Database database(path);
    database.execute(
        fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = {}; "
                    "PRAGMA user_version = {}; {} {}",
                    recording_application_id, recording_version, recording_schema, stored::population_schema));
    const std::string description = stored::to_json(run, meshes.numbering(database));
    Statement(database, "INSERT INTO run VALUES (?, NULL)").run(description);
    Statement source(database, "INSERT INTO sources VALUES (?, ?)");
    for (const auto& [name, content] : sources) {
        source.run(name, content);
    }
    database.execute("COMMIT");
}

}  // namespace

RecordingWriter::Tables::Tables(const std::filesystem::path& path)
    : database(path),
      tick(database, "INSERT INTO ticks VALUES (?, ?, ?, ?)"),
      state(database,
            "INSERT INTO states VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
      reading(database, "INSERT INTO readings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"),
      population(database) {
    // With a write-ahead log the newest ticks would be in a second file. Waiting for the disk would only guard against
    // a power cut.
    database.execute("PRAGMA synchronous = OFF; BEGIN");
}

RecordingWriter::RecordingWriter(const std::filesystem::path& target, const RunDescription& run,
                                 const SourceFiles& sources, FileSource& files)
    : target_(target), meshes_(files) {
    try {
        DraftFile draft(target);
        store_description(draft.path(), run, sources, meshes_);
        std::error_code ignored;
        remove(std::filesystem::weakly_canonical(target) += "-journal",
               ignored);  // the old file's would be applied to the new
        draft.publish();
        tables_.emplace(target);
    } catch (const DatabaseError& error) {
        fail(error);
    }
    note_moving(run.world.objects);
    stored_grids_.resize(run.robots.size());
    for (const RobotModel& robot : run.robots) {
        stored_counts_.emplace_back(robot.sensors.size(), UINT64_MAX);
    }
}

void RecordingWriter::note_moving(const std::vector<Object>& objects) {
    moving_objects_.clear();
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i].moves()) moving_objects_.push_back(i);
    }
}

void RecordingWriter::revise(const std::string& what, const std::vector<Object>& objects) {
    if (!revised_by_.ends_with(what)) revised_by_ += (revised_by_.empty() ? "" : ", ") + what;
    revised_objects_ = objects;
    note_moving(objects);
}

void RecordingWriter::fail(const DatabaseError& error) const {
    throw SystemError(fmt::format("cannot write '{}': {}; free some space or choose another file{}", target_.string(),
                                  error.what(),
                                  saved_until_ ? fmt::format(". It holds the run up to {:.1f} s", *saved_until_) : ""));
}

void RecordingWriter::add_robot(std::size_t robot, const RobotSnapshot& now) {
    std::vector<stored::PoseNumbers> links(now.links.size());
    std::ranges::transform(now.links, links.begin(), stored::numbers_of);
    const double unknown = std::nan("");  // which SQLite stores as NULL
    const Vec3 at = now.is_real ? Vec3::Constant(unknown) : now.links.front().position;
    const Command& command = now.command;
    const bool has_report = !now.report.values.empty() || !now.report.drawings.empty();
    std::vector<double> touch;
    if (const std::optional<Touch>& last = now.last_touch)
        touch = {last->point.x(), last->point.y(), last->point.z(), last->time};
    tables_->state.run(frames_, robot, at.x(), at.y(), at.z(), now.is_real ? unknown : now.links.front().yaw(), links,
                       now.speed, now.turn_rate, now.distance, now.contacts,
                       std::string_view(stored::name_of(now.progress)), std::string_view(stored::name_of(command.form)),
                       command.speed, command.steer, command.turn_rate, command.wheel_speeds,
                       now.actuations.empty() ? "[]" : stored::to_json(now.actuations), now.report.state,
                       has_report ? stored::to_json(now.report) : "{}", touch, command.left, now.task_status);
    if (const auto& grid = now.report.grid; grid && std::exchange(stored_grids_[robot], grid) != grid) {
        Statement(tables_->database, "INSERT INTO grids VALUES (?, ?, ?, ?)")
            .run(robot, frames_, stored::to_json(*grid), stored::compressed(grid->cells));
    }

    for (std::size_t sensor = 0; sensor < now.readings.size(); ++sensor) {
        const Reading& reading = now.readings[sensor];
        if (std::exchange(stored_counts_[robot][sensor], reading.count) == reading.count) continue;
        std::vector<double> echo;
        if (sensor < now.echoes.size() && now.echoes[sensor])
            echo.assign(now.echoes[sensor]->begin(), now.echoes[sensor]->end());
        tables_->reading.run(frames_, robot, sensor, reading.time, reading.count, reading.values,
                             std::vector{stored::numbers_of(now.sampled_from[sensor])}, echo,
                             reading.image ? stored::compressed(*reading.image) : std::vector<std::byte>());
    }
}

void RecordingWriter::add_frame(const Snapshot& snapshot, bool decided) {
    if (!revised_by_.empty()) {
        Statement(tables_->database, "INSERT INTO revisions VALUES (?, ?, ?, ?)")
            .run(frames_, snapshot.time, revised_by_,
                 stored::to_json(revised_objects_, meshes_.numbering(tables_->database)));
        revised_by_.clear();
    }
    std::vector<stored::PoseNumbers> objects;
    objects.reserve(moving_objects_.size());
    for (const std::size_t object : moving_objects_) {
        objects.push_back(stored::numbers_of(snapshot.objects[object]));
    }
    tables_->tick.run(frames_, snapshot.time, decided, objects);
    tables_->population.add(frames_, snapshot.population);
    for (std::size_t robot = 0; robot < snapshot.robots.size(); ++robot) {
        add_robot(robot, snapshot.robots[robot]);
    }
    ++frames_;
}

void RecordingWriter::add(const Snapshot& decided) {
    // By both clocks, since a run may be much faster or slower than real time.
    constexpr std::chrono::duration<double> longest_unsaved(0.5);
    const auto now = std::chrono::steady_clock::now();
    try {
        add_frame(decided, true);
        if (saved_until_ && decided.time - *saved_until_ < longest_unsaved.count() && now - saved_at_ < longest_unsaved)
            return;
        if (!tables_->database.try_to_commit()) return;
        tables_->database.execute("BEGIN");
    } catch (const DatabaseError& error) {
        fail(error);
    }
    saved_until_ = decided.time;
    saved_at_ = now;
}

void RecordingWriter::finish(const Snapshot& last, const std::optional<RunSummary>& summary) {
    try {
        add_frame(last, false);
        if (summary) Statement(tables_->database, "UPDATE run SET summary = ?").run(stored::to_json(*summary));
        tables_->database.execute("COMMIT");
    } catch (const DatabaseError& error) {
        fail(error);
    }
    tables_.reset();
}

}  // namespace simrob::host
