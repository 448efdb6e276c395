#include "tools/share/seat.hpp"

#include "core/model/errors.hpp"

namespace simrob::host::share {
namespace {

template <typename Named>
std::size_t subject_named(const std::vector<Named>& all, const char* noun, const std::string& name,
                          const Location& location) {
    std::vector<std::string> known;
    std::ranges::transform(all, std::back_inserter(known), &Named::name);
    if (known.empty()) throw InputError(location, std::string("this scenario has no ") + noun + "; add one");
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) throw InputError(location, unknown_name(noun, name, known));
    return found - known.begin();
}

std::vector<std::string> usual_seats(const RunDescription& run, const PopulationState& start) {
    std::vector<std::string> names{"watch"};
    if (!run.world.population.is_empty()) names.emplace_back("direct");
    for (std::size_t i = 0; i < start.people.size(); ++i) {
        if (start.people[i].is_guided) names.push_back("walk:" + run.world.population.people[i].name);
    }
    for (const RobotModel& robot : run.robots) {
        if (robot.drive.wheel_count > 0) names.push_back("drive:" + robot.name);
    }
    return names;
}

}  // namespace

Seat Seat::parse(const std::string& name, const RunDescription& run) {
    const Location location = Location::in_option("--seat " + name);
    const std::string subject = name.substr(name.find(':') + 1);
    if (name == "watch") return {Kind::watch, 0, name};
    if (name == "direct") {
        if (run.world.population.is_empty())
            throw InputError(location, "this scenario has no people, places or events to direct; try it with square");
        return {Kind::direct, 0, name};
    }
    if (name.starts_with("walk:"))
        return {Kind::walk, subject_named(run.world.population.people, "person", subject, location), name};
    if (!name.starts_with("drive:")) throw InputError(location, "expected watch, direct, walk:PERSON or drive:ROBOT");
    const std::size_t robot = subject_named(run.robots, "robot", subject, location);
    if (run.robots[robot].drive.wheel_count == 0)
        throw InputError(location, "only a robot with wheels can be driven by hand; choose another");
    return {Kind::drive, robot, name};
}

std::vector<Seat> seats_for(std::vector<std::string> names, const RunDescription& run, const PopulationState& start) {
    if (names.empty()) names = usual_seats(run, start);
    std::vector<Seat> seats;
    for (const std::string& name : names) {
        if (std::ranges::count(seats, name, &Seat::name) > 0)
            throw InputError(Location::in_option("--seat " + name), "this seat is named twice; remove one");
        seats.push_back(Seat::parse(name, run));
    }
    return seats;
}

}  // namespace simrob::host::share
