#include "io/results/trace_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

TraceRows::TraceRows(std::vector<const RobotModel*> robots, TraceExtras extras)
    : robots_(std::move(robots)), extras_(extras) {
    for (const char* name : leading_columns) {
        column(name);
    }
    if (extras_.any()) column("kind");
    for (const char* name : {"command.speed", "command.steer", "command.turn_rate"}) {
        column(name);
    }
    for (const RobotModel* model : robots_) {
        if (std::ranges::count(model->drive.forms, Command::Form::move) > 0) column("command.left");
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

bool TraceRows::is_text(std::size_t column) {
    return column == Column::robot || column == Column::state;
}

std::size_t TraceRows::column(const std::string& name) {
    const auto [entry, is_new] = columns_.emplace(name, names_.size());
    if (is_new) {
        names_.push_back(name);
        row_.emplace_back();
    }
    return entry->second;
}

void TraceRows::put_pose(const Vec3& position, double yaw, double pitch, double roll) {
    put(Column::x, position.x());
    put(Column::y, position.y());
    put(Column::z, position.z());
    put(Column::yaw, yaw);
    put(Column::pitch, pitch);
    put(Column::roll, roll);
}

void TraceRows::put_truth(const RobotSnapshot& robot) {
    const Pose& pose = robot.links.front();
    put_pose(pose.position, pose.yaw(), pose.pitch(), pose.roll());
    put(Column::speed, robot.speed);
    put(Column::turn_rate, robot.turn_rate);
    put(Column::contacts, robot.contacts);
}

void TraceRows::put_command(const Command& command) {
    if (command.form != Command::Form::wheels) put(column("command.speed"), command.speed);
    if (command.form == Command::Form::steer) put(column("command.steer"), command.steer);
    if (command.form == Command::Form::move) put(column("command.left"), command.left);
    if (command.form == Command::Form::turn || command.form == Command::Form::move)
        put(column("command.turn_rate"), command.turn_rate);
    for (std::size_t wheel = 0; wheel < command.wheel_speeds.size(); ++wheel) {
        put(column(fmt::format("command.wheels[{}]", wheel)), command.wheel_speeds[wheel]);
    }
}

void TraceRows::begin_row(double time, const std::string& name, const char* kind) {
    std::ranges::fill(row_, Cell());
    put(Column::t, time);
    row_[Column::robot] = name;
    if (extras_.any()) row_[Column::kind] = std::string(kind);
}

void TraceRows::add(const Snapshot& snapshot, const World& world, const Take& take) {
    add_robots(snapshot, take);
    if (extras_.objects) add_objects(snapshot, world, take);
    if (extras_.people) add_people(snapshot, world.population, take);
}

void TraceRows::add_objects(const Snapshot& snapshot, const World& world, const Take& take) {
    for (std::size_t index = 0; index < snapshot.objects.size(); ++index) {
        if (!world.objects[index].moves()) continue;
        const Pose& pose = snapshot.objects[index];
        begin_row(snapshot.time, world.objects[index].name, "object");
        put_pose(pose.position, pose.yaw(), pose.pitch(), pose.roll());
        take(row_);
    }
}

void TraceRows::add_people(const Snapshot& snapshot, const Population& population, const Take& take) {
    for (std::size_t index = 0; index < snapshot.population.people.size(); ++index) {
        const PersonState& person = snapshot.population.people[index];
        begin_row(snapshot.time, population.people[index].name, "person");
        put_pose(person.position, person.yaw, 0, 0);
        put(Column::speed, person.speed);
        row_[Column::state] = std::string(name_of(person.activity));
        take(row_);
    }
}

void TraceRows::add_robots(const Snapshot& snapshot, const Take& take) {
    for (std::size_t index = 0; index < robots_.size(); ++index) {
        const RobotSnapshot& now = snapshot.robots[index];

        begin_row(snapshot.time, robots_[index]->name, "robot");
        row_[Column::state] = now.report.state;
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
        for (const ReportedValue& reported : now.report.values) {
            put(column("report." + reported.name), reported.value);
        }
        take(row_);
    }
}

}  // namespace simrob::host
