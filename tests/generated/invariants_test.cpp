// What holds in any world: nothing ends inside or below a solid, rest lasts, energy never grows, and no state is NaN.
#include "core/physics/engine.hpp"
#include "generated/generators.hpp"

namespace simrob::host::test {
namespace {

using Kind = Item::Kind;

/// Checks every body that can be pushed, after each step.
class Referee {
public:
    /// The walls, if any, are `reach` from the origin.
    Referee(const Layout& layout, Episode& episode, double reach) : layout_(layout), episode_(episode), reach_(reach) {}

    /// In an impact a body may dip into another, but never with its middle.
    void run(double seconds) {
        for (const double end = episode_.time() + seconds; episode_.time() < end - 1e-6;) {
            episode_.advance();
            const std::vector<Body> all = bodies();
            for (const Body& body : all) {
                for (const plain::Solid& solid : body.solids) {
                    expect(solid.frame.matrix().allFinite(), body, "has NaN in its pose", 0);
                    if (!body.is_free) continue;
                    const Vec3 middle = solid.frame.translation();
                    expect(middle.z() > 0, body, "is below the floor", middle.z());
                    const double out = middle.head<2>().cwiseAbs().maxCoeff() - reach_;
                    expect(out < 0, body, "is outside the room", out);
                }
            }
        }
    }

    void check_overlaps(double tolerance) const {
        for_each_overlap([&](const Body& body, const std::string& other, double depth) {
            expect(depth < tolerance, body, "is inside " + other, depth);
        });
    }

    bool has_overlap(double tolerance) const {
        double deepest = 0;
        for_each_overlap([&](const Body& /*body*/, const std::string& /*other*/, double depth) {
            deepest = std::max(deepest, depth);
        });
        return deepest >= tolerance;
    }

    /// Runs on, and returns how far any point of any body has moved at the end.
    double movement_in(double seconds) {
        const std::vector<Body> before = bodies();
        run(seconds);
        const std::vector<Body> after = bodies();
        double farthest = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const plain::Solid& then = before[i].solids.front();
            const plain::Frame change = then.frame.inverse() * after[i].solids.front().frame;
            const double swing = Eigen::AngleAxisd(change.linear()).angle() * then.half.norm();
            farthest = std::max(farthest, change.translation().norm() + swing);
        }
        return farthest;
    }

private:
    struct Body {
        std::string name;
        std::vector<plain::Solid> solids;
        bool is_free;
    };

    std::vector<Body> bodies() const {
        const Snapshot now = episode_.snapshot();
        std::vector<Body> all;
        for (std::size_t i = 0; i < layout_.items.size(); ++i) {
            const Item& item = layout_.items[i];
            all.push_back({fmt::format("object {}", i), item.solids(frame_of(now.objects[i])),
                           item.mass > 0 && layout_.engine == "ode"});
        }
        for (std::size_t i = 0; i < now.robots.size(); ++i) {
            all.push_back({fmt::format("robot {}", i), solids_of(episode_.describe(i), now.robots[i], 1), true});
        }
        return all;
    }

    void for_each_overlap(const std::function<void(const Body&, const std::string&, double)>& visit) const {
        const std::vector<Body> all = bodies();
        for (const Body& body : all) {
            if (!body.is_free) continue;
            for (const plain::Solid& solid : body.solids) {
                visit(body, "the floor", -plain::bottom_of(solid));
                for (const Body& other : all) {
                    for (const plain::Solid& part : &other != &body ? other.solids : std::vector<plain::Solid>()) {
                        visit(body, other.name, plain::overlap(solid, part));
                    }
                }
            }
        }
    }

    void expect(bool condition, const Body& body, const std::string& what, double by) const {
        if (!condition)
            layout_.require(false, "at {} s, {} {} by {} m", episode_.time(), body.name, what, std::abs(by));
    }

    const Layout& layout_;
    Episode& episode_;
    double reach_;
};

Layout any_room(Dice& dice, double reach) {
    Layout layout;
    add_floor(dice, layout, reach + 1);
    add_walls(dice, layout, reach, 20);
    return layout;
}

/// Between two heights, and within `reach` of the z axis.
void add_falling(Dice& dice, Layout& layout, Item item, double reach, double highest) {
    item.mass = any_mass(dice, item);
    item.place.at = {dice.number(-reach, reach), dice.number(-reach, reach), item.size.norm() / 2};
    item.place.at.z() += dice.size(0.01, highest);
    turn_any_way(dice, item.place);
    add_if_clear(layout, item);
}

void add_fixed(Dice& dice, Layout& layout, Item item, double reach) {
    item.place.at = {dice.number(-reach, reach), dice.number(-reach, reach), item.size.z() / 2};
    turn_any_way(dice, item.place);
    layout.items.push_back(item);
}

TEST(Invariants, ABodyLandsAndComesToRest) {
    for_each_case(0.1, [](Dice& dice) {
        constexpr double reach = 5;
        Layout layout = any_room(dice, reach);
        const std::size_t fixed = layout.items.size();
        add_falling(dice, layout, any_item(dice, 0.01, 2), 1, 10);
        if (layout.items.size() == fixed) return false;
        const std::unique_ptr<Episode> episode = start(layout.scenario());
        Referee referee(layout, *episode, reach);
        referee.run(2);
        referee.check_overlaps(1e-3 + 0.02 * layout.items.back().size.maxCoeff());
        while (referee.movement_in(1) > 1e-5) {
            layout.require(episode->time() < 100, "it never rests");
        }
        referee.check_overlaps(2e-4);
        const double bottom = plain::bottom_of(std::ranges::min(
            layout.items.back().solids(frame_of(episode->snapshot().objects.back())), {}, plain::bottom_of));
        layout.require(bottom < 5e-4, "it hovers {} m above the floor", bottom);
        return true;
    });
}

TEST(Invariants, ARobotLandsAndComesToRest) {
    for_each_case(0.03, [](Dice& dice) {
        constexpr double reach = 20;
        Layout layout = any_room(dice, reach);
        const auto [model, length] = any_robot(dice);
        Placement place{{dice.number(-1, 1), dice.number(-1, 1), 2 * length + dice.size(0.1, 6)}};
        turn_any_way(dice, place);
        layout.robots.push_back({model, place});
        const std::unique_ptr<Episode> episode = start(layout.scenario());
        Referee referee(layout, *episode, reach);
        referee.run(2);
        while (referee.movement_in(1) > 1e-4) {
            layout.require(episode->time() < 30, "it never rests");
        }
        referee.check_overlaps(2e-4);
        const Pose pose = episode->snapshot().robots[0].links[0];
        layout.require(pose.rotation(2, 2) < 0.999 || std::abs(pose.position.z()) < 1e-3, "it stands at the height {}",
                       pose.position.z());
        return true;
    });
}

/// Loose things fall on each other and on fixed ones, all within a factor of 30 in size.
Layout any_pile(Dice& dice, double& reach) {
    const double size = dice.size(0.03, 1);
    reach = 4 * size;
    Layout layout = any_room(dice, reach);
    for (int count = dice.whole(0, 2); count > 0; --count) {
        add_fixed(dice, layout, any_item(dice, size / 2, 2 * size), size);
    }
    for (int count = dice.whole(2, 5); count > 0; --count) {
        add_falling(dice, layout, any_item(dice, std::max(size / 15, 0.01), 2 * size), size / 2, 3);
    }
    return layout;
}

TEST(Invariants, NothingInAPileEndsInsideAnother) {
    for_each_case(0.04, [](Dice& dice) {
        double reach = 0;
        const Layout layout = any_pile(dice, reach);
        const std::unique_ptr<Episode> episode = start(layout.scenario());
        Referee referee(layout, *episode, reach);
        referee.run(4);
        referee.check_overlaps(1e-3 + 1e-3 * reach);
        return true;
    });
}

double energy_of(const WorldState& world_state) {
    double energy = 0;
    for (const MovingBody& object : world_state.objects) {
        const Vec3 spin = object.pose.turn_to_local(object.motion.angular);
        const double height = object.pose.to_parent(object.mass.centre).z();
        energy += object.mass.mass * (9.81 * height + object.motion.linear.squaredNorm() / 2) +
                  spin.dot(object.mass.inertia * spin) / 2;
    }
    return energy;
}

TEST(Invariants, NothingPassiveGainsEnergy) {
    for_each_case(0.04, [](Dice& dice) {
        double reach = 0;
        const Layout layout = any_pile(dice, reach);
        const Scenario scenario = layout.scenario();
        WorldState world_state(std::make_shared<Model>(scenario));
        place_robots(world_state);
        ThreadGroup threads(1);
        const std::unique_ptr<Engine> engine = make_engine(world_state, nullptr, threads);
        double weight = 0;
        double largest = 0;
        for (const Item& item : layout.items) {
            weight += 9.81 * item.mass;
            if (item.mass > 0) largest = std::max(largest, item.size.maxCoeff());
        }
        if (weight == 0) return false;
        // Energies are given as the height by which they would lift it all. A hard impact may leave an overlap, and
        // undoing that gives a little back.
        const double at_start = energy_of(world_state) / weight;
        double least = at_start;
        for (int step = 0; step < 300; ++step) {
            engine->step(step * scenario.step);
            const double now = energy_of(world_state) / weight;
            layout.require(now <= std::min(at_start, least + 1e-3 + 0.03 * largest),
                           "at step {} its energy is {} m; it was {} m at first, and {} m at the least", step, now,
                           at_start, least);
            least = std::min(least, now);
        }
        return true;
    });
}

/// One thing of any kind that stands or lies on the floor, or several on top of each other.
void add_tower(Dice& dice, Layout& layout) {
    Vec3 top(dice.number(-3, 3), dice.number(-3, 3), 0);
    double width = dice.size(0.03, 2);
    const double density = dice.size(100, 3000);
    for (int storeys = dice.chance(0.1) ? 12 : dice.whole(1, 4); storeys > 0 && width >= 0.01; --storeys) {
        Item item = any_item(dice, width, width);
        item.size.z() = item.kind == Kind::sphere ? width : dice.size(std::max(width / 5, 0.01), width);
        item.mass = std::max(density * item.size.prod(), 0.005);
        const bool lies = item.kind == Kind::cylinder && dice.chance(0.5);
        item.place = {top + Vec3(0, 0, (lies ? width : item.size.z()) / 2), dice.angle(), 0, lies ? pi / 2 : 0};
        if (top.z() > 0) item.place.yaw = dice.chance(0.5) ? layout.items.back().place.yaw : item.place.yaw;
        if (item.kind == Kind::table && top.z() > 0) item.kind = Kind::box;  // its legs could miss what is below
        layout.items.push_back(item);
        if (lies || item.kind == Kind::sphere) break;
        top.z() += item.size.z();
        width *= dice.one_of({1.0, 1.0, 0.5});
    }
}

TEST(Invariants, WhatIsAtRestStaysAtRest) {
    for_each_case(0.08, [](Dice& dice) {
        Layout layout;
        add_floor(dice, layout, 20);
        add_tower(dice, layout);
        if (dice.chance(0.3)) layout.robots.push_back({any_robot(dice).model, {{8, 0, 0}, dice.angle()}});
        const std::unique_ptr<Episode> episode = start(layout.scenario());
        Referee referee(layout, *episode, 20);
        const double settling = referee.movement_in(1);
        const double creep = referee.movement_in(3);
        // A mesh without an inside has a skin of 0.2 mm above and below.
        const auto open_meshes = std::ranges::count(layout.items, Kind::cracked_box, &Item::kind);
        layout.require(settling < 1e-3 + 4e-4 * static_cast<double>(open_meshes) && creep < 1e-4,
                       "something moves by {} m, and then by {} m", settling, creep);
        return true;
    });
}

/// A thing slides or rolls down a slope as far whether that is one box or many pieces.
TEST(Invariants, NoSeamSnagsAnything) {
    for_each_case(0.03, [](Dice& dice) {
        const Placement slope{{0, 0, 10}, dice.angle(), 30 * degree};
        Item slider = any_item(dice, 0.01, 1);
        const double width = slider.size.head<2>().minCoeff();
        slider.size.z() = slider.kind == Kind::sphere ? width : std::clamp(slider.size.z(), 0.01, width);
        slider.mass = any_mass(dice, slider);
        slider.friction = 0.2;
        slider.place = {slope.frame() * Vec3(-0.5, dice.number(-0.5, 0.5), slider.size.z() / 2), slope.yaw,
                        slope.pitch};
        const auto slide_on = [&](const std::vector<Item>& pieces) {
            Layout layout{.items = pieces};
            layout.items.push_back(slider);
            const std::unique_ptr<Episode> episode = start(layout.scenario());
            for (int tick = 0; tick < 10; ++tick) {
                episode->advance();
            }
            return std::pair(episode->snapshot().objects.back().position, layout);
        };
        const auto piece = [&](Kind kind, double side, const Vec2& at) {
            const bool is_flat = kind == Kind::sheet || kind == Kind::fine_sheet;
            return Item{kind,
                        {side, side, 0.5},
                        {slope.frame() * Vec3(at.x(), at.y(), is_flat ? 0 : -0.25), slope.yaw, slope.pitch}};
        };
        const Kind kind = dice.one_of({Kind::box, Kind::mesh_box, Kind::sheet, Kind::fine_sheet});
        std::vector<Item> tiles;
        for (const double x : {-1.5, -0.5, 0.5, 1.5, 2.5}) {
            for (const double y : {-1.5, -0.5, 0.5, 1.5}) {
                tiles.push_back(piece(kind, 1, {x, y}));
            }
        }
        const Vec3 on_one = slide_on({piece(Kind::box, 8, {0, 0})}).first;
        const auto [on_many, layout] = slide_on(tiles);
        layout.require((on_many - on_one).norm() < 0.01, "it ends {} m from where it does on one box",
                       (on_many - on_one).norm());
        return true;
    });
}

/// A closed mesh with a whole robot in it is a room, where the brute force sees a solid.
bool starts_in_a_mesh_room(const Layout& layout) {
    return std::ranges::any_of(layout.items, [&](const Item& item) {
        return item.mass == 0 && std::ranges::any_of(layout.robots, [&](const ReadySubmission& robot) {
                   return plain::depth_in(item.solids().front(), robot.place.at + Vec3(0, 0, 0.01)) > 0;
               });
    });
}

TEST(Invariants, RobotsThatRamAndAreRammedEndInsideNothing) {
    for_each_case(0.06, [](Dice& dice) {
        const auto [model, length] = any_robot(dice);
        const double reach = 3 * length;
        Layout layout = any_room(dice, reach);
        layout.engine = dice.one_of({"ode", "ode", "kinematic"});
        const auto any_spot = [&] { return Vec3(dice.number(-reach, reach), dice.number(-reach, reach), 0); };
        for (int count = dice.whole(0, 3); count > 0; --count) {
            add_fixed(dice, layout, any_item(dice, 0.1 * length, 2 * length), reach);
        }
        if (dice.chance(0.4)) {
            Item door{dice.one_of({Kind::box, Kind::cylinder, Kind::mesh_box}), Vec3(0.2, 3, 2) * length};
            door.place = {{-reach - length, 0, length}};
            door.trip = Vec3(2 * reach + length, 0, 0);
            door.speed = dice.size(length, 4 * length);
            layout.items.push_back(door);
        }
        for (int count = dice.whole(0, 3); count > 0; --count) {
            add_falling(dice, layout, any_item(dice, std::max(0.05 * length, 0.01), length), reach, 0.02);
        }
        for (int count = dice.whole(1, 2); count > 0; --count) {
            layout.robots.push_back({model, {any_spot() * 0.6, dice.angle()}});
        }
        const std::unique_ptr<Episode> episode = start(layout.scenario());
        if (!episode) return false;
        Referee referee(layout, *episode, reach);
        const double tolerance = 1e-3 + 2e-3 * length;
        // A start may touch something. Only ODE pushes it out.
        if (layout.engine == "kinematic" && referee.has_overlap(tolerance)) return false;
        if (starts_in_a_mesh_room(layout)) return false;
        for (const double pace : {1, 1, 0}) {
            for (std::size_t robot = 0; robot < layout.robots.size(); ++robot) {
                drive(*episode, robot, pace * dice.one_of({1.0, 1.0, -1.0, 0.3}),
                      pace * dice.one_of({0.0, 0.0, 0.2, -1.0}));
            }
            referee.run(pace > 0 ? 2 : 1);
        }
        referee.check_overlaps(tolerance);
        return true;
    });
}

}  // namespace
}  // namespace simrob::host::test
