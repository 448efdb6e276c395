#include "runtime/simulation/truth.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/episode/episode.hpp"

namespace simrob::host {
namespace {

std::vector<std::string> robot_names(const Episode& episode) {
    std::vector<std::string> names;
    std::ranges::transform(*episode.model().robots, std::back_inserter(names), &RobotModel::name);
    return names;
}

Truth::Body true_body(const std::string& name, const Pose& pose) {
    return {name, pose.position.x(), pose.position.y(), pose.position.z(), pose.yaw(), pose.pitch(), pose.roll()};
}

Pose moved(const Pose& pose, const Placement& where) {
    for (const std::optional<double>& given : {where.x, where.y, where.z, where.yaw}) {
        if (given && !(std::abs(*given) <= rule::length.most))
            throw InputError({}, fmt::format("cannot place anything at {}; the limit is 1000 km from the origin, so "
                                             "give numbers within {:g} of 0",
                                             *given, rule::length.most));
    }
    const Vec3& at = pose.position;
    return {{where.x.value_or(at.x()), where.y.value_or(at.y()), where.z.value_or(at.z())},
            where.yaw ? rotation_from(*where.yaw, pose.pitch(), pose.roll()) : pose.rotation};
}

}  // namespace

std::optional<std::size_t> find_robot(const Episode& episode, const std::string& name) {
    const std::vector<RobotModel>& robots = *episode.model().robots;
    const auto found = std::ranges::find(robots, name, &RobotModel::name);
    return found != robots.end() ? std::optional<std::size_t>(found - robots.begin()) : std::nullopt;
}

std::size_t robot_named(const Episode& episode, const std::string& name) {
    if (episode.robot_count() == 0) throw InputError({}, "this scenario has no robot; add one");
    if (const std::optional<std::size_t> robot = name.empty() ? 0 : find_robot(episode, name)) return *robot;
    throw InputError({}, unknown_name("robot", name, robot_names(episode)));
}

Truth truth_of(const Episode& episode) {
    const World& world = episode.scenario().world;
    const Snapshot now = episode.snapshot();
    Truth truth{now.time};
    for (std::size_t i = 0; i < now.robots.size(); ++i) {
        truth.robots.push_back(true_body(episode.describe(i).name, now.robots[i].links.front()));
    }
    for (std::size_t i = 0; i < now.objects.size(); ++i) {
        if (world.objects[i].moves()) truth.objects.push_back(true_body(world.objects[i].name, now.objects[i]));
    }
    for (std::size_t i = 0; i < now.population.people.size(); ++i) {
        const PersonState& person = now.population.people[i];
        truth.people.push_back(
            true_body(world.population.people[i].name, {person.position, rotation_from(person.yaw)}));
    }
    return truth;
}

void place_by_name(Episode& episode, const std::string& name, const Placement& where) {
    if (const std::optional<std::size_t> robot = find_robot(episode, name)) {
        const Pose& now = episode.vehicle(*robot).pose;
        return episode.carry(*robot,
                             moved({now.position, rotation_from(now.yaw())}, where));  // upright, if it had fallen
    }
    const std::vector<Object>& objects = episode.scenario().world.objects;
    const auto object = static_cast<std::size_t>(std::ranges::find(objects, name, &Object::name) - objects.begin());
    if (object < objects.size()) return episode.carry_object(object, moved(episode.snapshot().objects[object], where));
    if (std::ranges::count(episode.scenario().world.population.people, name, &Person::name) > 0)
        throw InputError({}, fmt::format("'{}' is a person, and only robots and objects can be placed", name));
    std::vector<std::string> names = robot_names(episode);
    std::ranges::transform(objects, std::back_inserter(names), &Object::name);
    throw InputError({}, unknown_name("robot or object", name, names));
}

}  // namespace simrob::host
