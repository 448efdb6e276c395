// The same world in other words gives the same readings.
#include "generated/generators.hpp"

namespace simrob::host::test {
namespace {

using Rewording = std::function<void(Dice&, Layout&)>;

/// From a point exactly on it, so that rounding decides whether it is inside.
bool looks_along_a_face(const Layout& layout, const Episode& episode) {
    const Snapshot now = episode.snapshot();
    const auto does = [&](const Mount& sensor) {
        const plain::Frame eye = frame_of(now.robots[0].links[0]) * sensor.place.frame();
        return std::ranges::any_of(layout.solids_at(now), [&](const plain::Solid& solid) {
            return std::abs(plain::depth_in(solid, eye.translation())) < 1e-7 &&
                   std::abs(plain::depth_in(solid, eye * Vec3(1e-3, 0, 0))) < 1e-7;
        });
    };
    return std::ranges::any_of(layout.robots[0].sensors, does);
}

/// Of the first robot's generated sensors: at the start, and after a short drive if nothing is touched on it.
std::vector<std::vector<double>> readings_in(const Layout& layout, double turn) {
    const std::unique_ptr<Episode> episode = start(layout.scenario());
    if (!episode) return {};
    std::vector<std::vector<double>> readings;
    const auto take_readings = [&] {
        const std::vector<SensorSpec>& sensors = episode->describe(0).sensors;
        for (std::size_t i = 0; i < layout.robots[0].sensors.size(); ++i) {
            const auto sensor = std::ranges::find(sensors, fmt::format("s{}", i), &SensorSpec::name);
            readings.push_back(episode->read(0)[sensor - sensors.begin()].values);
        }
    };
    if (looks_along_a_face(layout, *episode)) return {};
    take_readings();
    const bool stands_level = episode->snapshot().robots[0].links[0].rotation(2, 2) == 1;
    if (!stands_level) return {};  // it has settled on something, which magnifies rounding
    const bool is_calm = std::ranges::none_of(layout.items, &Item::mass);
    drive(*episode, 0, 0.2, turn);
    for (int tick = 0; tick < 2; ++tick) {
        episode->advance();
    }
    const auto has_touched = [](const RobotSnapshot& robot) { return robot.contacts > 0; };
    if (is_calm && std::ranges::none_of(episode->snapshot().robots, has_touched)) take_readings();
    return readings;
}

/// A beam's place in the mirrored scan. A full turn starts straight behind, and so keeps its first.
std::size_t mirrored_beam(const Layout& layout, std::size_t beam, std::size_t count) {
    const bool is_full_turn = layout.robots[0].sensors[0].keys.ends_with("360deg");
    return is_full_turn ? (count - beam) % count : count - 1 - beam;
}

void check_rewording(const Rewording& reword, bool mirrors = false) {
    for_each_case(0.05, [&](Dice& dice) {
        Layout layout = any_sensing_layout(dice);
        // Cross-talk depends on which robot's sonars are where, and those of the bundled robots are not mirrored.
        if (mirrors && (layout.robots[0].model == "uno_car" || layout.robots[0].model == "kit_car")) return false;
        Layout other = layout;
        reword(dice, other);
        const auto first = readings_in(layout, 0.1);
        const auto second = readings_in(other, mirrors ? -0.1 : 0.1);
        if (first.empty() || second.empty()) return false;
        for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
            for (std::size_t beam = 0; beam < first[i].size(); ++beam) {
                const double one = first[i][beam];
                const double two = second[i][mirrors ? mirrored_beam(layout, beam, first[i].size()) : beam];
                const bool both_touch = std::max(one, two) < 2e-5;  // 0 or -inf, for a sensor exactly on a surface
                if (one == two || std::abs(one - two) < 2e-5 || both_touch) continue;
                layout.require(false, "value {} of reading {} is {} in\n{}\nand {} in", beam, i, two, other.text(),
                               one);
            }
        }
        return true;
    });
}

void move_all(Layout& layout, const Vec3& offset, double yaw) {
    const Eigen::AngleAxisd turn(yaw, Vec3::UnitZ());
    const auto move = [&](Placement& place) {
        place.at = turn * place.at + offset;
        place.yaw += yaw;
    };
    for (Item& item : layout.items) {
        move(item.place);
        if (item.trip) item.trip = turn * *item.trip;
    }
    for (ReadySubmission& robot : layout.robots) {
        move(robot.place);
    }
}

TEST(SameReadings, WhenTheWorldIsMoved) {
    check_rewording([](Dice& dice, Layout& layout) {
        const double reach = dice.size(1, 1000);
        move_all(layout, {dice.number(-reach, reach), dice.number(-reach, reach), 0}, 0);
    });
}

TEST(SameReadings, WhenTheWorldIsTurned) {
    check_rewording([](Dice& dice, Layout& layout) { move_all(layout, Vec3::Zero(), pi / 2 + dice.angle()); });
}

TEST(SameReadings, WhenTheWorldIsMirrored) {
    const auto mirror = [](Placement& place) {
        place = {place.at.cwiseProduct(Vec3(1, -1, 1)), -place.yaw, place.pitch, -place.roll};
    };
    const auto mirror_all = [&](Dice& /*dice*/, Layout& layout) {
        for (Item& item : layout.items) {
            mirror(item.place);
            if (item.trip) item.trip->y() *= -1;
        }
        for (ReadySubmission& robot : layout.robots) {
            mirror(robot.place);
            for (Mount& sensor : robot.sensors) {
                mirror(sensor.place);
            }
        }
    };
    check_rewording(mirror_all, true);
}

TEST(SameReadings, WhenTheObjectsAreReordered) {
    check_rewording([](Dice& dice, Layout& layout) {
        for (int i = static_cast<int>(layout.items.size()) - 1; i > 0; --i) {
            std::swap(layout.items[i], layout.items[dice.whole(0, i)]);
        }
    });
}

TEST(SameReadings, WhenBoxesAreMeshes) {
    check_rewording([](Dice& dice, Layout& layout) {
        for (Item& item : layout.items) {
            if (item.kind == Item::Kind::box) item.kind = any_box_kind(dice);
        }
    });
}

}  // namespace
}  // namespace simrob::host::test
