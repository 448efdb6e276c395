#include "core/people/reading/lift_reader.hpp"

#include <fmt/format.h>

#include "core/model/fields.hpp"
#include "core/people/reading/fittings.hpp"
#include "core/people/reading/place_reader.hpp"

namespace simrob::host {
namespace {

constexpr double lift_door_height = 2.1;  // m

std::vector<double> read_floors(const Value& value) {
    constexpr std::size_t most = 30;
    std::vector<double> floors;
    for (const Value& height : value.as_list()) {
        floors.push_back(rule::length.between(-100, 300).read(height));
        if (floors.size() > 1 && floors.back() < floors.end()[-2] + lift_door_height)
            height.fail(fmt::format(
                "each floor has to be at least {} m above the one before; list their heights from the lowest",
                lift_door_height));
    }
    if (floors.size() < 2 || floors.size() > most)
        value.fail_expecting(fmt::format("the heights of 2 to {} floors, as in [0, 3, 6]", most));
    return floors;
}

/// The cabin is a platform. The shaft's back and sides are of glass, so that one can watch the ride.
void build_lift(const std::string& name, const Value& item, LiftScript& lift, std::vector<Object>& objects) {
    constexpr double wall = LiftScript::wall;
    constexpr Colour steel{0.42F, 0.45F, 0.5F};
    const auto add = [&](const std::string& part, const Vec3& middle, const Vec3& size,
                         const Colour& colour) -> Object& {
        return add_fitting(objects, {name + "." + part, box_at(lift.pose * Pose{middle}, size, colour)}, item);
    };
    const double height = lift.floors.back() - lift.floors.front() + lift_door_height + 0.3;
    const double middle = lift.floors.front() + height / 2;
    const Vec2 half = lift.size / 2 + Vec2::Constant(wall / 2);
    constexpr Colour glass{0.6F, 0.78F, 0.88F};
    add("back", {-half.x(), 0, middle}, {wall, lift.size.y() + 2 * wall, height}, glass).surface.glass = true;
    const double jamb = (lift.size.y() - lift.door_width()) / 2 + wall;
    for (const auto& [side, sign] : {std::pair("right", -1), {"left", 1}}) {
        add(side, {0, sign * half.y(), middle}, {lift.size.x(), wall, height}, glass).surface.glass = true;
        add(fmt::format("{}_jamb", side), {half.x(), sign * (lift.door_width() + jamb) / 2, middle},
            {wall, jamb, height}, steel);
    }
    // A hair above the floor, or the two would flicker.
    Object& cabin = add("cabin", {0, 0, lift.floors.front() - 0.048}, {lift.size.x() - 0.01, lift.size.y() - 0.01, 0.1},
                        {0.86F, 0.62F, 0.2F});
    cabin.is_driven = true;
    lift.cabin = cabin.name;
    for (std::size_t floor = 0; floor < lift.floors.size(); ++floor) {
        std::array<std::string, 2>& leaves = lift.doors.emplace_back();
        for (const int side : {0, 1}) {
            Object& leaf =
                add(fmt::format("door_{}_{}", floor, side),
                    {half.x(), (side - 0.5) * lift.door_width() / 2, lift.floors[floor] + lift_door_height / 2 + 0.005},
                    {wall / 2, lift.door_width() / 2 - 0.01, lift_door_height - 0.01}, {0.75F, 0.77F, 0.8F});
            leaf.is_driven = true;
            leaves.at(side) = leaf.name;
        }
        if (floor > 0)
            add(fmt::format("sill_{}", floor), {half.x(), 0, lift.floors[floor] - 0.05}, {wall, lift.door_width(), 0.1},
                steel);
    }
}

}  // namespace

LiftScript read_lift(const Value& item, const Directory& names, World& world) {
    Fields fields(item);
    const std::string name = fields.required("name").as_text();
    LiftScript lift{.location = item.location,
                    .smart_object = world.population.smart_objects.size(),
                    .size = {1.8, 1.8},
                    .users = all_users};
    if (const Value* size = fields.optional("size"))
        lift.size = Vec2(read_numbers(*size, 2, rule::length.between(1, 6), "[depth, width]").data());
    constexpr double room_for_one = 0.36;  // m^2
    const auto fitting = static_cast<int>(lift.size.prod() / room_for_one);
    lift.capacity = fields.whole_number("capacity", rule::number.between(1, 2 * fitting), fitting);
    lift.speed = fields.number("speed", rule::speed.between(0.1, 10), 1);
    lift.cost = fields.number("cost", rule::length.between(0, 1000), 15);
    if (const Value* users = fields.optional("users")) lift.users = read_users(*users, names);
    lift.pose.rotation = rotation_from(fields.number("yaw", rule::angle, 0));
    fields.optional("at");
    fields.optional("floors");
    fields.finish();
    lift.pose.position.head<2>() = Vec2(read_numbers(fields.required("at"), 2, rule::length, "[x, y]").data());
    lift.floors = read_floors(fields.required("floors"));

    if (std::ranges::count(world.population.smart_objects, name, &SmartObject::name) > 0)
        item.fail(fmt::format("the name '{}' is taken; choose another", name));
    SmartObject& panel = world.population.smart_objects.emplace_back(SmartObject{name, lift.landing(0, 0)});
    for (const char* phase : lift_phase_names) {
        panel.states.push_back({phase});
    }
    build_lift(name, item, lift, world.objects);
    return lift;
}

}  // namespace simrob::host
