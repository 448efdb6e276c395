#include "tools/share/frame_payload.hpp"

#include "io/recording/stored_population.hpp"
#include "tools/share/payload.hpp"

namespace simrob::host::share {
namespace {

void add_optional_point(const std::optional<Vec3>& point, PayloadWriter& payload) {
    payload.add_list(point ? std::vector<double>(point->begin(), point->end()) : std::vector<double>());
}

std::optional<Vec3> take_optional_point(PayloadReader& payload) {
    const std::vector<double> numbers = payload.take_list<double>();
    return numbers.size() == 3 ? std::optional(Vec3(numbers.data())) : std::nullopt;
}

void add_robot(const RobotSnapshot& robot, PayloadWriter& payload) {
    for (const Pose& link : robot.links) {
        payload.add_pose(link);
    }
    const Command& command = robot.command;
    payload.add(std::array{robot.speed, robot.turn_rate, robot.distance, command.speed, command.steer,
                           command.turn_rate, command.left, robot.last_touch ? robot.last_touch->time : 0});
    payload.add_list(command.wheel_speeds);
    payload.add(robot.contacts);
    add_optional_point(robot.last_touch ? std::optional(robot.last_touch->point) : std::nullopt, payload);
    payload.add_list(std::string_view(stored::name_of(command.form)));
    payload.add_list(std::string_view(stored::name_of(robot.progress)));
    payload.add_list(robot.report.state);
    payload.add_list(stored::to_json(robot.report));
    for (std::size_t i = 0; i < robot.readings.size(); ++i) {
        payload.add_list(robot.readings[i].values);
        payload.add(robot.readings[i].time);
        payload.add_pose(robot.sampled_from[i]);
        add_optional_point(i < robot.echoes.size() ? robot.echoes[i] : std::nullopt, payload);
    }
}

RobotSnapshot take_robot(PayloadReader& payload, const RobotModel& model) {
    RobotSnapshot robot;
    robot.links.resize(model.links.size());
    std::ranges::generate(robot.links, [&] { return payload.take_pose(); });
    Command& command = robot.command;
    double touched_at = 0;
    for (double* number : {&robot.speed, &robot.turn_rate, &robot.distance, &command.speed, &command.steer,
                           &command.turn_rate, &command.left, &touched_at}) {
        *number = payload.take<double>();
    }
    command.wheel_speeds = payload.take_list<double>();
    robot.contacts = payload.take<int>();
    if (const std::optional<Vec3> point = take_optional_point(payload)) robot.last_touch = Touch{*point, touched_at};
    command.form = stored::from_name<Command::Form>(payload.take_text());
    robot.progress = stored::from_name<Progress>(payload.take_text());
    const std::string_view state = payload.take_text();
    robot.report = stored::from_json<Report>(payload.take_text());
    robot.report.state = state;
    for (const SensorSpec& sensor : model.sensors) {
        robot.readings.push_back({payload.take_list<double>(), payload.take<double>()});
        stored::require(robot.readings.back().values.size() <= sensor.value_count, "its readings");
        robot.sampled_from.push_back(payload.take_pose());
        robot.echoes.push_back(take_optional_point(payload));
    }
    return robot;
}

}  // namespace

std::string encode_bodies(const Snapshot& now, const World& world) {
    PayloadWriter payload;
    payload.add(now.time);
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (world.objects[i].moves()) payload.add_pose(now.objects[i]);
    }
    for (const RobotSnapshot& robot : now.robots) {
        add_robot(robot, payload);
    }
    return std::move(payload.bytes);
}

std::string encode_population(const PopulationState& before, const PopulationState& now) {
    const stored::PopulationChange change = stored::change_between(before, now);
    PayloadWriter payload;
    payload.add_list(change.people);
    payload.add_list(change.places);
    payload.add_list(change.smart_objects);
    payload.add_list(change.firings);
    payload.add_count(change.hazard_kept);
    payload.add_list(change.hazard);
    return std::move(payload.bytes);
}

void decode_frame(std::string_view payload, const RunDescription& run, Snapshot& snapshot) {
    constexpr double latest_time = 1e9;  // s
    constexpr std::size_t most_hazard_cells = 1U << 22U;
    PayloadReader reader(payload);
    const auto time = reader.take<double>();
    stored::require(time >= snapshot.time && time < latest_time, "its times");
    snapshot.time = time;
    snapshot.objects.clear();
    for (const Object& object : run.world.objects) {
        snapshot.objects.push_back(object.moves() ? reader.take_pose() : object.geom.pose);
    }
    snapshot.robots.clear();
    for (const RobotModel& model : run.robots) {
        snapshot.robots.push_back(take_robot(reader, model));
    }
    stored::apply(
        {reader.take_list<stored::PersonRow>(), reader.take_list<stored::PlaceRow>(), reader.take_list<std::uint32_t>(),
         reader.take_list<std::uint32_t>(), reader.take_count(), reader.take_list<std::array<float, 3>>()},
        run.world.population, snapshot.population);
    stored::require(snapshot.population.hazard.size() <= most_hazard_cells, "its hazards");
}

}  // namespace simrob::host::share
