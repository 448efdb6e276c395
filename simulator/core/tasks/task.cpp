#include "core/tasks/task.hpp"

#include <algorithm>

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
    return std::abs(vehicle.speed) < creep && std::abs(vehicle.turn_rate) < creep &&
           std::ranges::none_of(vehicle.limbs, is_moving);
}

Polymorphic<Task> make_task(const Value& description, const Kinds& extra, const Subject& subject) {
    const bool has_keys = description.is_map() && description.children.size() == 1;
    if (!has_keys && !description.is_scalar()) description.fail_expecting("one task, as in {reach: {goal: [10, 0]}}");
    const Value keys = has_keys ? description.children.front()
                                : Value::empty(Value::Kind::null, description.location, description.text);
    Fields fields(keys);
    const RegisteredKind& kind =
        find_registered(RegisteredKind::Family::task, Value::scalar(keys.key, keys.location), extra);
    Polymorphic<Task> task = std::get<TaskFactory>(kind.factory)(fields, subject);
    fields.finish();
    return task;
}

}  // namespace simrob::host
