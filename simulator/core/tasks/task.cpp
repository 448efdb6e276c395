#include "core/tasks/task.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/letter_case.hpp"

namespace simrob::host {

std::optional<Verdict> Subject::accident(bool allow_contact) const {
    const Vec3& position = vehicle.pose.position;
    const Vec3 top = position + Vec3(0, 0, model.extent.max().z());
    if (top.z() < start_height && world_state.geometry().cast(top, -Vec3::UnitZ(), rule::length.most) == infinity) {
        return Verdict{false, "it fell off the world"};
    }
    const std::optional<EntityId> touched = vehicle.first_touched();
    if (!touched || allow_contact) return std::nullopt;
    return Verdict{false, "it touched " + world_state.name_of(*touched)};
}

bool Subject::is_still() const {
    constexpr double creep = 2e-3;  // m/s and rad/s
    const auto is_moving = [](const Limb& limb) { return limb.speed.norm() > creep; };
    return std::abs(vehicle.speed) < creep && std::abs(vehicle.side_speed) < creep &&
           std::abs(vehicle.turn_rate) < creep && std::ranges::none_of(vehicle.limbs, is_moving);
}

std::string Task::status(const Subject& subject) const {
    return fmt::format("Travelled {:.2f} m.", subject.vehicle.distance);
}

Handover::Handover(const Value& frame, const Subject& subject) : location_(frame.location) {
    const Pose& start = subject.vehicle.pose;
    if (find_name({"odometry", "world"}, frame, "frame") == 0) frame_ = {start.position, rotation_from(start.yaw())};
}

Value Handover::point(const std::string& name, const Vec2& place) const {
    Value parameter = Value::empty(Value::Kind::list, location_, name);
    for (const double coordinate : Vec2(frame_.to_local({place.x(), place.y(), 0}).head<2>())) {
        parameter.children.push_back(Value::scalar(Quantity{coordinate}.to_text(), location_, name));
    }
    return parameter;
}

Value Handover::point_in_space(const std::string& name, const Vec3& place) const {
    Value parameter = point(name, place.head<2>());
    parameter.children.push_back(Value::scalar(Quantity{frame_.to_local(place).z()}.to_text(), location_, name));
    return parameter;
}

Value Handover::heading(const std::string& name, double yaw) const {
    return Value::scalar(Quantity{std::remainder(yaw - frame_.yaw(), 2 * pi)}.to_text(), location_, name);
}

Polymorphic<Task> make_task(const Value& description, const Kinds& extra, const Subject& subject) {
    const bool has_keys = description.is_map() && description.children.size() == 1;
    if (!has_keys && !description.is_scalar()) description.fail_expecting("one task, as in {reach: {goal: [10, 0]}}");
    Value keys = has_keys ? description.children.front()
                          : Value::empty(Value::Kind::null, description.location, description.text);
    if (keys.is_scalar() && lower_case(keys.key) == "script") {  // short for {file: ...}
        const Value file = Value::scalar(keys.text, keys.location, "file");
        keys = Value::empty(Value::Kind::map, keys.location, keys.key);
        keys.put(file);
    }
    Fields fields(keys);
    const RegisteredKind& kind =
        find_registered(RegisteredKind::Family::task, Value::scalar(keys.key, keys.location), extra);
    Polymorphic<Task> task = std::get<TaskFactory>(kind.factory)(fields, subject);
    fields.finish();
    return task;
}

}  // namespace simrob::host
