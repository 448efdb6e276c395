#include "generated/generators.hpp"

namespace simrob::host::test {
namespace {

using Kind = Item::Kind;

Mount any_mount(Dice& dice, double length, std::string keys) {
    const double reach = dice.chance(0.15) ? 3 * length : length / 2;  // some are inside things
    Mount mount{std::move(keys),
                {{dice.number(-reach, reach), dice.number(-reach, reach), dice.size(0.2 * length, length)}}};
    turn_any_way(dice, mount.place);
    return mount;
}

std::vector<Mount> any_sensors(Dice& dice, double length) {
    const std::string range = fmt::format("range: [0, {}]", dice.one_of({5, 40}) * length);
    const std::string laser = fmt::format("type: laser, {}, beams: {}, fov: {}deg", range,
                                          dice.one_of({3, 16, 91, 181, 360}), dice.one_of({90, 180, 270, 360}));
    const std::string sonar = fmt::format("type: sonar, {}, cone: {}deg", range, dice.one_of({5, 30, 30, 60, 120}));
    return {any_mount(dice, length, laser), any_mount(dice, length, "type: infrared, " + range),
            any_mount(dice, length, sonar), any_mount(dice, length, sonar + ", model: acoustic")};
}

}  // namespace

RobotKind any_robot(Dice& dice) {
    return dice.one_of<RobotKind>(
        {{"puck", 0.1}, {"kit_car", 0.2}, {"uno_car", 0.5}, {"pioneer", 0.5}, {"jackal", 0.5}, {"minibaja", 2}});
}

Kind any_box_kind(Dice& dice) {
    return dice.one_of(
        {Kind::mesh_box, Kind::inside_out_box, Kind::badly_wound_box, Kind::cracked_box, Kind::fine_box});
}

Item any_item(Dice& dice, double least, double most) {
    Item item{dice.one_of({Kind::box, Kind::box, Kind::cylinder, Kind::sphere, Kind::table, any_box_kind(dice)})};
    const double size = dice.size(least, most);
    for (double& side : item.size) {
        side = dice.chance(0.5) ? size : dice.size(std::max(least, size / 5), size);
    }
    if (item.kind == Kind::cylinder || item.kind == Kind::sphere) item.size.y() = item.size.x();
    if (item.kind == Kind::sphere) item.size.z() = item.size.x();
    item.friction = dice.one_of({0.2, 0.4, 0.9});
    return item;
}

void turn_any_way(Dice& dice, Placement& place) {
    place.yaw = dice.angle();
    if (dice.chance(0.5)) return;
    place.pitch = dice.angle();
    place.roll = dice.angle();
}

double any_mass(Dice& dice, const Item& item) {
    return std::clamp(dice.size(30, 8000) * item.size.prod(), 0.005, 1e5);
}

void add_floor(Dice& dice, Layout& layout, double reach) {
    layout.has_ground = dice.chance(0.4);
    if (layout.has_ground) return;
    Item floor{dice.one_of({Kind::box, Kind::mesh_box, Kind::sheet, Kind::fine_sheet}), {2 * reach, 2 * reach, 1}};
    if (floor.kind == Kind::box || floor.kind == Kind::mesh_box) {
        floor.size.z() = dice.size(0.001, 0.5);
        floor.place.at.z() = -floor.size.z() / 2;
    }
    floor.friction = 0.9;
    layout.items.push_back(floor);
}

void add_walls(Dice& dice, Layout& layout, double reach, double height) {
    const Kind kind = dice.one_of({Kind::box, Kind::box, Kind::mesh_box, Kind::sheet, Kind::fine_sheet});
    const double thickness = kind == Kind::box || kind == Kind::mesh_box ? dice.size(0.001, 0.3) : 0;
    for (const int quarter : {0, 1, 2, 3}) {
        const Vec3 out(quarter % 2 == 0 ? 1 - quarter : 0, quarter % 2 == 1 ? 2 - quarter : 0, 0);
        layout.items.push_back({kind,
                                {height, 2 * reach, thickness > 0 ? thickness : 1},
                                {out * (reach + thickness / 2) + Vec3(0, 0, height / 2), quarter * pi / 2, pi / 2}});
    }
}

bool add_if_clear(Layout& layout, const Item& item) {
    // Against the ball around it, since the brute force can miss an overlap that is small.
    for (const Item& other : layout.items) {
        for (const plain::Solid& solid : other.solids()) {
            if (plain::depth_in(solid, item.place.at) > -item.size.norm() / 2) return false;
        }
    }
    if (item.place.at.z() < item.size.norm() / 2) return false;
    layout.items.push_back(item);
    return true;
}

Layout any_sensing_layout(Dice& dice) {
    const auto [model, length] = any_robot(dice);
    const double reach = dice.one_of({4, 10}) * length;
    Layout layout{.engine = dice.one_of({"ode", "kinematic"})};
    add_floor(dice, layout, 2 * reach);
    if (dice.chance(0.7)) add_walls(dice, layout, reach, 4 * length);
    const auto any_spot = [&] { return Vec3(dice.number(-reach, reach), dice.number(-reach, reach), 0); };
    for (int count = dice.whole(1, 8); count > 0; --count) {
        Item item = any_item(dice, 0.1 * length, 4 * length);
        item.place.at = any_spot() + Vec3(0, 0, item.size.z() / 2);
        turn_any_way(dice, item.place);
        item.is_glass = dice.chance(0.1);
        if (dice.chance(0.15)) {
            item.trip = any_spot() + Vec3(length / 8, 0, 0);
            item.speed = length;
        } else if (dice.chance(0.2)) {
            item.mass = any_mass(dice, item);
            item.place.at.z() = item.size.norm() / 2;
            add_if_clear(layout, item);
            continue;
        }
        layout.items.push_back(item);
    }
    layout.robots.push_back({model, {any_spot() / 2, dice.angle()}, any_sensors(dice, length)});
    if (dice.chance(0.3)) layout.robots.push_back({model, {any_spot() / 2, dice.angle()}});
    return layout;
}

}  // namespace simrob::host::test
