#include "io/recording/recording_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/model/schedule.hpp"
#include "io/files/file_source.hpp"
#include "io/recording/compression.hpp"
#include "io/recording/stored_description.hpp"
#include "io/recording/stored_json.hpp"
#include "io/recording/stored_population.hpp"
#include "io/recording/stored_poses.hpp"

namespace simrob::host {
namespace {

std::int64_t first_number(const Database& database, const char* query) {
    Statement row(database, query);
    return row.next() ? row.whole(0) : 0;
}

/// A column that earlier formats lack.
const char* since_format_3(const Database& database, const char* column) {
    return first_number(database, "PRAGMA user_version") >= 3 ? column : "NULL";
}

std::vector<Pose> read_poses(const Statement& row, int column, std::size_t count) {
    const auto numbers = row.items<stored::PoseNumbers>(column);
    stored::require(numbers.size() == count, "its poses");
    std::vector<Pose> poses(count);
    std::ranges::transform(numbers, poses.begin(), stored::pose_from);
    return poses;
}

/// The greatest key up to `most` for which a query gives no more than `limit`, or `least`. Its results must rise with
/// the key.
std::int64_t last_key_within(Statement query, std::int64_t least, std::int64_t most, double limit) {
    while (least < most) {
        const std::int64_t middle = most - (most - least) / 2;
        query.restart(middle);
        if (query.next() && query.real(0) <= limit) {
            least = middle;
        } else {
            most = middle - 1;
        }
    }
    return least;
}

}  // namespace

bool is_recording_file(const std::filesystem::path& path) {
    return application_id_of(path) == recording_application_id;
}

// Rows were written in order of tick, and are read in that order.
RecordingReader::Cursors::Cursors(const Database& database)
    : tick(database, "SELECT tick, time, decided, moving_objects FROM ticks WHERE tick > ? ORDER BY tick"),
      state(database,
            fmt::format("SELECT tick, robot, links, speed, turn_rate, distance, contacts, progress, command_form, "
                        "command_speed, command_steer, command_turn_rate, command_wheels, actuations, state, report, "
                        "rowid, touch, {}, {} FROM states WHERE rowid > ? ORDER BY rowid",
                        since_format_3(database, "command_left"), since_format_3(database, "task_status"))
                .c_str()),
      reading(database,
              fmt::format(R"(SELECT tick, robot, sensor, time, count, "values", pose, rowid, echo, {} FROM readings )"
                          "WHERE rowid > ? ORDER BY rowid",
                          since_format_3(database, "image"))
                  .c_str()) {
    let_go();
}

void RecordingReader::Cursors::let_go() {
    tick.restart(used_tick);
    state.restart(used_state);
    reading.restart(used_reading);
}

RecordingReader::RecordingReader(std::filesystem::path path) : path_(std::move(path)) {
    if (!is_database_file(path_)) {
        if (!DiskFiles().exists(path_)) DiskFiles().read(path_, {});  // which says why not
        throw InputError(Location::in_file(path_),
                         "this is not a recording; make one with: simrob run SCENARIO --record FILE");
    }
    try {
        open();
    } catch (const DatabaseError& error) {
        refuse(error);
    }
    world_ = run_.world;
    place_objects();
    for (const RobotModel& robot : run_.robots) {
        snapshot_.robots.push_back({.is_real = run_.is_real,
                                    .readings = std::vector<Reading>(robot.sensors.size()),
                                    .sampled_from = std::vector<Pose>(robot.sensors.size()),
                                    .echoes = std::vector<std::optional<Vec3>>(robot.sensors.size())});
    }
}

void RecordingReader::open() {
    const Database& database = database_.emplace(path_);
    if (!is_recording_file(path_)) {
        throw InputError(Location::in_file(path_), "this SQLite file is not a recording of SimRob's");
    }
    const std::int64_t version = first_number(database, "PRAGMA user_version");
    if (version < oldest_recording_version || version > recording_version) {
        throw InputError(Location::in_file(path_),
                         fmt::format("this recording has format {}, and this SimRob reads formats {} to {}; {}",
                                     version, oldest_recording_version, recording_version,
                                     version > recording_version ? "update SimRob" : "record the run again"));
    }
    has_grids_ = version >= 3 && Statement(database, "SELECT 1 FROM grids LIMIT 1").next();
    meshes_ = stored::read_meshes(database);
    run_ = stored::read_description(database, meshes_);
    if (Statement row(database, "SELECT summary FROM run WHERE summary IS NOT NULL"); row.next()) {
        summary_ = stored::from_json<RunSummary>(row.text(0));
    }
    if (Statement row(database, "SELECT total(decided), max(time), ifnull(max(tick), -1) FROM ticks"); row.next()) {
        tick_count_ = row.whole(0);
        duration_ = row.real(1);
        last_tick_ = row.whole(2);
    }
    for (Statement row(database, "SELECT tick, time, what FROM revisions ORDER BY tick"); row.next();) {
        revisions_.push_back({row.whole(0), row.real(1), row.text(2)});
    }
    cursors_.emplace(database);
}

void RecordingReader::refuse(const DatabaseError& error) const {
    throw InputError(Location::in_file(path_), fmt::format("cannot read this recording: {}. If it is damaged, copy it "
                                                           "again, with any -journal file that is next to it",
                                                           error.what()));
}

std::vector<const RobotModel*> RecordingReader::robots() const {
    std::vector<const RobotModel*> models(run_.robots.size());
    std::ranges::transform(run_.robots, models.begin(), [](const RobotModel& model) { return &model; });
    return models;
}

bool RecordingReader::next() {
    try {
        if (cursors_ && (cursors_->used_tick >= last_tick_ || !cursors_->tick.next())) cursors_.reset();
        if (cursors_) read_frame();
    } catch (const DatabaseError& error) {
        refuse(error);
    }
    return cursors_.has_value();
}

void RecordingReader::seek(double time) {
    try {
        const std::int64_t tick = last_key_within({*database_, "SELECT time FROM ticks WHERE tick = ?"}, 0, last_tick_,
                                                  time + time_tolerance);
        Cursors& cursors = cursors_.emplace(*database_);
        cursors.used_tick = tick - 1;
        cursors.used_state = tick * std::ssize(run_.robots);
        cursors.used_reading = first_reading_needed(tick) - 1;
        cursors.let_go();
    } catch (const DatabaseError& error) {
        refuse(error);
    }
    next();
}

std::int64_t RecordingReader::first_reading_needed(std::int64_t tick) const {
    const std::int64_t rows = first_number(*database_, "SELECT max(rowid) FROM readings");
    std::int64_t first =
        last_key_within({*database_, "SELECT tick FROM readings WHERE rowid = ?"}, 1, rows, static_cast<double>(tick));
    std::size_t sensors = 0;
    for (const RobotModel& robot : run_.robots) {
        sensors += robot.sensors.size();
    }
    std::set<std::pair<std::int64_t, std::int64_t>> met;
    Statement row(*database_, "SELECT robot, sensor, rowid FROM readings WHERE rowid <= ? ORDER BY rowid DESC");
    for (row.restart(first); met.size() < sensors && row.next(); first = row.whole(2)) {
        met.emplace(row.whole(0), row.whole(1));
    }
    return first;
}

void RecordingReader::place_objects() {
    snapshot_.objects.clear();
    for (const Object& object : world_.objects) {
        snapshot_.objects.push_back(object.geom.pose);
    }
}

void RecordingReader::follow_revisions(std::int64_t tick) {
    const std::size_t made = std::ranges::upper_bound(revisions_, tick, {}, &Revision::tick) - revisions_.begin();
    if (std::exchange(revisions_made_, made) == made) return;
    Statement row(*database_, "SELECT objects FROM revisions WHERE tick <= ? ORDER BY tick DESC");
    world_.objects = row.run(tick) ? stored::read_objects(row.text(0), meshes_) : run_.world.objects;
    place_objects();
}

void RecordingReader::read_frame() {
    const Statement& row = cursors_->tick;
    snapshot_.time = row.real(1);
    is_tick_ = row.whole(2) != 0;
    follow_revisions(row.whole(0));
    const std::vector<Object>& objects = world_.objects;
    const std::vector<Pose> moving = read_poses(row, 3, std::ranges::count_if(objects, &Object::moves));
    for (std::size_t object = 0, used = 0; object < objects.size(); ++object) {
        if (objects[object].moves()) snapshot_.objects[object] = moving[used++];
    }
    for (std::size_t robot = 0; robot < run_.robots.size(); ++robot) {
        read_state(robot, row.whole(0));
    }
    read_readings(row.whole(0));
    stored::read_population(*database_, world_.population, std::exchange(population_tick_, row.whole(0)), row.whole(0),
                            snapshot_.population);
    cursors_->used_tick = row.whole(0);
    cursors_->let_go();
}

void RecordingReader::read_state(std::size_t robot, std::int64_t tick) {
    Statement& row = cursors_->state;
    stored::require(row.next() && row.whole(0) == tick && std::cmp_equal(row.whole(1), robot), "its robots' states");
    const RobotModel& model = run_.robots[robot];
    RobotSnapshot& now = snapshot_.robots[robot];
    now.links = read_poses(row, 2, model.links.size());
    now.speed = row.real(3);
    now.turn_rate = row.real(4);
    now.distance = row.real(5);
    now.contacts = static_cast<int>(row.whole(6));
    now.progress = stored::from_name<Progress>(row.text(7));
    now.command = {stored::from_name<Command::Form>(row.text(8)),
                   row.real(9),
                   row.real(10),
                   row.real(11),
                   row.items<double>(12),
                   row.real(18)};
    now.actuations = stored::from_json<std::vector<Actuation>>(row.text(13));
    now.report = stored::from_json<Report>(row.text(15));
    if (has_grids_) now.report.grid = grid_at(robot, tick);
    now.report.state = row.text(14);
    now.task_status = row.text(19);
    const std::vector<double> touch = row.items<double>(17);
    now.last_touch = touch.size() == 4 ? std::optional(Touch{Vec3(touch.data()), touch[3]}) : std::nullopt;
    cursors_->used_state = row.whole(16);
    for (const Actuation& actuation : now.actuations) {
        stored::require(actuation.actuator < model.actuators.size(), "its actuations");
    }
}

std::shared_ptr<const ReportedGrid> RecordingReader::grid_at(std::size_t robot, std::int64_t tick) {
    Statement row(*database_,
                  "SELECT tick, description, cells FROM grids WHERE robot = ? AND tick <= ? ORDER BY tick DESC");
    if (!row.run(robot, tick)) return nullptr;
    auto& [known_tick, known] = grids_[robot];
    if (known && known_tick == row.whole(0)) return known;
    auto grid = stored::from_json<ReportedGrid>(row.text(1));
    stored::require(grid.rows > 0 && grid.columns > 0 && grid.columns <= ReportedGrid::most_cells / grid.rows,
                    "its grids");
    grid.cells = stored::uncompressed(row.text(2), grid.columns * grid.rows);
    known_tick = row.whole(0);
    return known = std::make_shared<const ReportedGrid>(std::move(grid));
}

void RecordingReader::read_readings(std::int64_t tick) {
    for (Statement& row = cursors_->reading; row.next() && row.whole(0) <= tick;) {
        cursors_->used_reading = row.whole(7);
        const auto robot = static_cast<std::size_t>(row.whole(1));
        const auto sensor = static_cast<std::size_t>(row.whole(2));
        stored::require(robot < run_.robots.size() && sensor < run_.robots[robot].sensors.size(), "its readings");
        Reading& reading = snapshot_.robots[robot].readings[sensor];
        reading = {row.items<double>(5), row.real(3), static_cast<std::uint64_t>(row.whole(4))};
        stored::require(reading.values.size() <= run_.robots[robot].sensors[sensor].value_count, "its readings");
        if (const SensorSpec& spec = run_.robots[robot].sensors[sensor]; spec.gives_image())
            reading.image =
                std::make_shared<const std::string>(stored::uncompressed(row.text(9), spec.image.byte_count()));
        snapshot_.robots[robot].sampled_from[sensor] = read_poses(row, 6, 1).front();
        const std::vector<double> echo = row.items<double>(8);
        snapshot_.robots[robot].echoes[sensor] = echo.size() == 3 ? std::optional(Vec3(echo.data())) : std::nullopt;
    }
}

}  // namespace simrob::host
