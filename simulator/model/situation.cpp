#include "model/situation.hpp"

namespace simrob {
namespace {

/// A touch may be over between two control ticks, so it counts for this long. Seconds.
constexpr double touch_memory = 1;

bool holds_of(const Situation& situation, const Condition& condition, Entity who) {
    if (condition.kind == Condition::Kind::near || condition.kind == Condition::Kind::far) {
        const std::optional<Entity> other = situation.find(condition.other);
        if (other == who || (!other && !condition.other.empty())) return false;
        const Vec2 place = other ? Vec2(situation.pose_of(*other).position.head<2>()) : condition.place;
        const bool is_near = (situation.pose_of(who).position.head<2>() - place).norm() <= condition.distance;
        return is_near == (condition.kind == Condition::Kind::near);
    }
    if (!who.is_robot()) return false;
    const RobotSnapshot& robot = situation.now.robots[who.index];
    if (condition.kind == Condition::Kind::state) return robot.report.state.find(condition.state) != std::string::npos;
    return robot.last_touch && situation.now.time - robot.last_touch->time <= touch_memory;
}

}  // namespace

std::optional<Entity> Situation::find(std::string_view name) const {
    if (name.empty()) return std::nullopt;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (robots[i]->name == name) return Entity{Entity::Kind::robot, i};
    }
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (world.objects[i].name == name) return Entity{Entity::Kind::object, i};
    }
    return std::nullopt;
}

const std::string& Situation::name_of(Entity entity) const {
    return entity.is_robot() ? robots[entity.index]->name : world.objects[entity.index].name;
}

const Pose& Situation::pose_of(Entity entity) const {
    return entity.is_robot() ? now.robots[entity.index].links.front() : now.objects[entity.index];
}

Bounds Situation::extent_of(Entity entity) const {
    return entity.is_robot() ? robots[entity.index]->extent : world.objects[entity.index].figure.envelope().bounds();
}

std::vector<Entity> Situation::meeting(const Condition& condition) const {
    std::vector<Entity> found;
    if (const std::optional<Entity> named = find(condition.who)) found.push_back(*named);
    for (std::size_t i = 0; condition.who.empty() && i < robots.size(); ++i) {
        found.push_back({Entity::Kind::robot, i});
    }
    std::erase_if(found, [&](Entity who) { return !holds_of(*this, condition, who); });
    return found;
}

}  // namespace simrob
