#include "io/results/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

struct Column {
    enum : std::size_t { t, robot, x, y, z, yaw, state, speed, turn_rate, pitch, roll, contacts, kind };
};

constexpr std::array leading_columns{"t",     "robot", "x",         "y",     "z",    "yaw",
                                     "state", "speed", "turn_rate", "pitch", "roll", "contacts"};

std::string value_column(const std::string& sensor, const SensorSpec& spec, std::size_t index) {
    if (!spec.value_names.empty()) return sensor + "." + spec.value_names[index];
    return spec.value_count == 1 ? sensor : fmt::format("{}[{}]", sensor, index);
}

std::string actuator_column(const ActuatorSpec& actuator, std::size_t index) {
    return "actuator." + (actuator.value_count == 1 ? actuator.name : fmt::format("{}[{}]", actuator.name, index));
}

}  // namespace

std::string csv_field(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

TraceWriter::TraceWriter(const std::filesystem::path& target, std::vector<const RobotModel*> robots, TraceExtras extras)
    : target_(target),
      robots_(std::move(robots)),
      extras_(extras),
      rows_(target),
      spool_(rows_.path(), std::ios::binary) {
    std::filesystem::remove(rows_.path());
    spool_.imbue(std::locale::classic());
    for (const char* name : leading_columns) {
        column(name);
    }
    if (extras_.any()) column("kind");
    for (const char* name : {"command.speed", "command.steer", "command.turn_rate"}) {
        column(name);
    }
    for (const RobotModel* model : robots_) {
        const bool takes_wheel_speeds = std::ranges::count(model->drive.forms, Command::Form::wheels) > 0;
        for (std::size_t wheel = 0; takes_wheel_speeds && wheel < model->drive.wheel_count; ++wheel) {
            column(fmt::format("command.wheels[{}]", wheel));
        }
    }
    for (const RobotModel* model : robots_) {
        for (const ActuatorSpec& actuator : model->actuators) {
            for (std::size_t index = 0; index < actuator.value_count; ++index) {
                column(actuator_column(actuator, index));
            }
        }
    }
    const std::size_t reserved = names_.size();
    for (const RobotModel* model : robots_) {
        std::vector<std::size_t>& own = reading_columns_.emplace_back();
        for (const SensorSpec& spec : model->sensors) {
            const bool clashes = columns_.contains(spec.name) && columns_[spec.name] < reserved;
            const std::string name = clashes ? "sensor." + spec.name : spec.name;
            for (std::size_t index = 0; index < spec.value_count; ++index) {
                own.push_back(column(value_column(name, spec, index)));
            }
            own.push_back(column(name + ".t"));
        }
    }
}

std::size_t TraceWriter::column(const std::string& name) {
    const auto [entry, is_new] = columns_.emplace(name, names_.size());
    if (is_new) {
        names_.push_back(csv_field(name));
        row_.emplace_back();
    }
    return entry->second;
}

void TraceWriter::put(std::size_t column, double value) {
    row_[column] = std::isnan(value) ? "nan" : fmt::format("{}", value + 0.0);  // no negative zero
}

void TraceWriter::put_pose(const Vec3& position, double yaw, double pitch, double roll) {
    put(Column::x, position.x());
    put(Column::y, position.y());
    put(Column::z, position.z());
    put(Column::yaw, yaw);
    put(Column::pitch, pitch);
    put(Column::roll, roll);
}

void TraceWriter::put_truth(const RobotSnapshot& robot) {
    const Pose& pose = robot.links.front();
    put_pose(pose.position, pose.yaw(), pose.pitch(), pose.roll());
    put(Column::speed, robot.speed);
    put(Column::turn_rate, robot.turn_rate);
    put(Column::contacts, robot.contacts);
}

void TraceWriter::put_command(const Command& command) {
    if (command.form != Command::Form::wheels) put(column("command.speed"), command.speed);
    if (command.form == Command::Form::steer) put(column("command.steer"), command.steer);
    if (command.form == Command::Form::turn) put(column("command.turn_rate"), command.turn_rate);
    for (std::size_t wheel = 0; wheel < command.wheel_speeds.size(); ++wheel) {
        put(column(fmt::format("command.wheels[{}]", wheel)), command.wheel_speeds[wheel]);
    }
}

void TraceWriter::begin_row(double time, const std::string& name, const char* kind) {
    std::ranges::fill(row_, "");
    put(Column::t, time);
    row_[Column::robot] = csv_field(name);
    if (extras_.any()) row_[Column::kind] = kind;
}

void TraceWriter::end_row() {
    const std::string text = fmt::format("{}", fmt::join(row_, ","));
    rows_.write(fmt::format("{} {} {}", row_.size(), text.size(), text));
    ++row_count_;
}

void TraceWriter::add(const Snapshot& snapshot, const World& world) {
    add_robots(snapshot);
    if (extras_.objects) add_objects(snapshot, world);
    if (extras_.people) add_people(snapshot, world.population);
}

void TraceWriter::add_objects(const Snapshot& snapshot, const World& world) {
    for (std::size_t index = 0; index < snapshot.objects.size(); ++index) {
        if (!world.objects[index].moves()) continue;
        const Pose& pose = snapshot.objects[index];
        begin_row(snapshot.time, world.objects[index].name, "object");
        put_pose(pose.position, pose.yaw(), pose.pitch(), pose.roll());
        end_row();
    }
}

void TraceWriter::add_people(const Snapshot& snapshot, const Population& population) {
    for (std::size_t index = 0; index < snapshot.population.people.size(); ++index) {
        const PersonState& person = snapshot.population.people[index];
        begin_row(snapshot.time, population.people[index].name, "person");
        put_pose(person.position, person.yaw, 0, 0);
        put(Column::speed, person.speed);
        row_[Column::state] = name_of(person.activity);
        end_row();
    }
}

void TraceWriter::add_robots(const Snapshot& snapshot) {
    for (std::size_t index = 0; index < robots_.size(); ++index) {
        const RobotSnapshot& now = snapshot.robots[index];

        begin_row(snapshot.time, robots_[index]->name, "robot");
        row_[Column::state] = csv_field(now.report.state);
        if (!now.is_real) put_truth(now);
        put_command(now.command);

        for (const auto& [actuator, values] : now.actuations) {
            for (std::size_t i = 0; i < values.size(); ++i) {
                put(column(actuator_column(robots_[index]->actuators[actuator], i)), values[i]);
            }
        }
        auto columns = reading_columns_[index].begin();
        for (std::size_t sensor = 0; sensor < now.readings.size(); ++sensor) {
            const Reading& reading = now.readings[sensor];
            for (std::ptrdiff_t i = 0; i < std::ssize(reading.values); ++i) {
                put(columns[i], reading.values[i]);
            }
            std::advance(columns, robots_[index]->sensors[sensor].value_count);
            put(*columns++, reading.time);
        }
        for (const NamedValue& reported : now.report.values) {
            put(column("report." + reported.name), reported.value);
        }
        end_row();
    }
}

void TraceWriter::read_rows(const std::function<void(std::string_view)>& write) {
    std::size_t fields = 0;
    std::size_t length = 0;
    std::string text;
    while (spool_ >> fields >> length) {
        text.resize(length);
        spool_.ignore(1).read(text.data(), static_cast<std::streamsize>(length));
        write(text.append(names_.size() - fields, ',') + '\n');
    }
    spool_.clear();
}

void TraceWriter::save_now_and_then() {
    const auto start = std::chrono::steady_clock::now();
    if (start < save_at_ || rows_.is_for_stream()) return;
    finish();
    const auto end = std::chrono::steady_clock::now();
    save_at_ = end + std::max<std::chrono::nanoseconds>(between_saves, 2 * (end - start));
}

/// A controller may report a new value at any time. All rows then get its column.
void TraceWriter::finish() {
    rows_.flush();
    if (std::exchange(saved_columns_, names_.size()) == names_.size()) {
        std::ofstream file(target_, std::ios::binary | std::ios::app);
        read_rows([&](std::string_view row) { file << row << std::flush; });  // whole, whenever a kill comes
        if (!file) rows_.fail();
        return;
    }
    DraftFile file(target_);
    file.write(fmt::format("{}\n", fmt::join(names_, ",")));
    spool_.seekg(0);
    read_rows([&](std::string_view row) { file.write(row); });
    file.publish();
}

}  // namespace simrob::host
