// simrob.parts.filter
#include <simrob/navigation/localiser.hpp>

#include "binding.hpp"

namespace simrob::bindings {
namespace {

std::size_t particle_count(double count) {
    if (!(count >= 1 && count <= 1e6)) throw std::invalid_argument("a filter has from 1 to a million particles");
    return static_cast<std::size_t>(count);
}

/// From the odometry with its time first, and two arrays for each sensor. `counts` are those of the last call.
std::vector<Sweep> sweeps_from(std::span<const Numbers> arrays, std::map<std::size_t, double>& counts) {
    const Numbers odometry = arrays.front();
    std::vector<Sweep> sweeps;
    for (std::size_t i = 1; i + 1 < arrays.size(); i += 2) {
        const Numbers own = arrays[i];
        const auto beams = static_cast<std::uint32_t>(arrays[i + 1].size());
        const SimrobSensor sensor{.value_count = beams,
                                  .name = "",
                                  .kind = own[0] != 0 ? "sonar" : "laser",
                                  .x = own[1],
                                  .y = own[2],
                                  .z = own[3],
                                  .yaw = own[4],
                                  .pitch = own[5],
                                  .roll = own[6],
                                  .min_range = own[7],
                                  .max_range = own[8],
                                  .field_of_view = own[9],
                                  .first_beam = own[10],
                                  .beam_step = own[11],
                                  .sigma = own[12]};
        const SimrobReading reading{
            .value_count = beams, .sensor = &sensor, .values = arrays[i + 1].data(), .time = own[13]};
        const double age = odometry[0] - reading.time;
        Sweep& sweep =
            sweeps.emplace_back(sweep_of(Reading(&reading), Pose().after(-odometry[4] * age, -odometry[5] * age)));
        sweep.sensor = i / 2;
        sweep.is_new = std::exchange(counts[i], own[14]) != own[14];
    }
    if (sweeps.empty()) throw std::invalid_argument("this robot has no laser, sonar or infrared ranger to localise by");
    return sweeps;
}

struct FilterObject : Object {
    FilterObject(const Call& call, const std::vector<Pose>& guesses)
        : walls(distances_to_walls(call.map())),
          random(static_cast<std::uint64_t>(call.arguments.at(4)[1])),
          filter(guesses, {call.arguments[3][0], call.arguments[3][1]}, particle_count(call.arguments[4][0]), random) {}

    DistanceField walls;
    Random random;
    ParticleFilter filter;
};

struct LocaliserObject : Object {
    explicit LocaliserObject(const Call& call)
        : walls(distances_to_walls(call.map())),
          localiser(robot_from(call.arguments.at(2)), walls,
                    call.arguments.at(3).empty() ? std::nullopt : std::optional(pose_from(call.arguments[3])),
                    static_cast<std::uint64_t>(call.arguments.at(4)[0])) {}

    DistanceField walls;
    Localiser localiser;
    std::map<std::size_t, double> counts;
};

Result make_filter(const Call& call) {
    std::vector<Pose> guesses(call.arguments.at(2).size() / 3);
    if (guesses.empty()) throw std::invalid_argument("give at least one guess");
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        guesses[i] = pose_from(call.arguments[2].subspan(3 * i));
    }
    *call.handle = new FilterObject(call, guesses);
    return {};
}

Result move_particles(const Call& call) {
    auto& self = call.self<FilterObject>();
    self.filter.move(pose_from(call.arguments.at(0)), {call.arguments.at(1)[0], call.arguments[1][1]}, self.random);
    return {};
}

Result weigh(const Call& call) {
    auto& self = call.self<FilterObject>();
    const Numbers settings = call.arguments.at(0);
    if (!(settings[0] > 0 && settings[1] > 0 && settings[1] <= 100))
        throw std::invalid_argument("sigma and worth must be above 0, and worth at most 100");
    std::map<std::size_t, double> no_counts;
    const Observation observation(sweeps_from(std::span(call.arguments).subspan(1), no_counts), self.walls,
                                  settings[0]);
    if (!observation.is_empty()) self.filter.weigh(observation, settings[1]);
    return {};
}

Result resample(const Call& call) {
    auto& self = call.self<FilterObject>();
    self.filter.resample(particle_count(call.arguments.at(0)[0]), self.random);
    return {};
}

Result estimate(const Call& call) {
    const Pose pose = call.self<FilterObject>().filter.estimate(call.arguments.at(0)[0]).pose;
    return {pose.at.x, pose.at.y, pose.yaw()};
}

Result list_particles(const Call& call) {
    Result numbers;
    for (const auto& [pose, weight] : call.self<FilterObject>().filter.particles()) {
        numbers.insert(numbers.end(), {pose.at.x, pose.at.y, pose.yaw(), weight});
    }
    return numbers;
}

Result make_localiser(const Call& call) {
    *call.handle = new LocaliserObject(call);
    return {};
}

Result update(const Call& call) {
    auto& self = call.self<LocaliserObject>();
    self.localiser.update(call.arguments.at(0)[0], pose_from(call.arguments.at(1).subspan(1)),
                          sweeps_from(std::span(call.arguments).subspan(1), self.counts));
    const Pose pose = self.localiser.pose();
    return {pose.at.x, pose.at.y, pose.yaw(), self.localiser.is_sure() ? 1.0 : 0.0};
}

Result list_places(const Call& call) {
    return flattened(call.self<LocaliserObject>().localiser.particles());
}

}  // namespace

const Functions& functions() {
    static const Functions all{{"make_filter", make_filter},
                               {"move", move_particles},
                               {"weigh", weigh},
                               {"resample", resample},
                               {"estimate", estimate},
                               {"particles", list_particles},
                               {"make_localiser", make_localiser},
                               {"update", update},
                               {"places", list_places}};
    return all;
}

}  // namespace simrob::bindings
