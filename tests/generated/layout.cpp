#include "generated/layout.hpp"

#include "core/physics/placement.hpp"

namespace simrob::host::test {
namespace {

using Kind = Item::Kind;

/// The boxes that a mesh of unit size is made of. Their corners are exact in single precision.
std::vector<Bounds> boxes_of(Kind kind) {
    if (kind == Kind::sheet || kind == Kind::fine_sheet) return {{Vec3(-0.5, -0.5, 0), Vec3(0.5, 0.5, 0)}};
    if (kind != Kind::table) return {{Vec3::Constant(-0.5), Vec3::Constant(0.5)}};
    std::vector<Bounds> boxes{{Vec3(-0.5, -0.5, 0.375), Vec3::Constant(0.5)}};
    for (const double x : {-0.5, 0.375}) {
        for (const double y : {-0.5, 0.375}) {
            boxes.emplace_back(Vec3(x, y, -0.5), Vec3(x + 0.125, y + 0.125, 0.375));
        }
    }
    return boxes;
}

/// A rectangle as squares in an OBJ file, which face the way of u x v.
std::string squares(const Vec3& corner, const Vec3& u, const Vec3& v, int cells) {
    std::string text;
    for (int i = 0; i < cells * cells; ++i) {
        for (const auto& [along, across] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
            const int row = i / cells + across;
            const Vec3 point = corner + (u * (i % cells + along) + v * row) / cells;
            text += fmt::format("v {} {} {}\n", point.x(), point.y(), point.z());
        }
        text += "f -4 -3 -2 -1\n";
    }
    return text;
}

std::string mesh_text(Kind kind) {
    const int cells = kind == Kind::fine_sheet ? 16 : kind == Kind::fine_box ? 2 : 1;
    std::string text;
    for (const Bounds& box : boxes_of(kind)) {
        const auto edge = [&](int axis) -> Vec3 { return box.sizes().cwiseProduct(Vec3::Unit(axis % 3)); };
        if (box.sizes().z() == 0) return squares(box.min(), edge(0), edge(1), cells);
        for (int face = 0; face < 6; ++face) {
            const bool is_far = face >= 3;
            const bool is_reversed = kind == Kind::inside_out_box || (kind == Kind::badly_wound_box && face == 1);
            const Vec3 corner = box.min() + (is_far ? 1 : 0) * edge(face);
            const int turn = is_far != is_reversed ? 1 : 2;
            text += squares(corner, edge(face + turn), edge(face + 3 - turn),
                            kind == Kind::cracked_box && face == 1 ? 2 : cells);
        }
    }
    return text;
}

std::string mesh_file(Kind kind) {
    static const Scratch scratch;
    static std::map<Kind, std::string> files;
    std::string& file = files[kind];
    if (file.empty()) file = scratch.write(fmt::format("{}.obj", static_cast<int>(kind)), mesh_text(kind));
    return file;
}

std::string list_of(const Vec3& vector) {
    return fmt::format("[{}, {}, {}]", vector.x(), vector.y(), vector.z());
}

std::string item_text(const Item& item) {
    const Vec3& size = item.size;
    std::string text = item.kind == Kind::box      ? "box: " + list_of(size)
                       : item.kind == Kind::sphere ? fmt::format("sphere: {}", size.x() / 2)
                       : item.kind == Kind::cylinder
                           ? fmt::format("cylinder: {{radius: {}, height: {}}}", size.x() / 2, size.z())
                           : fmt::format("mesh: {}, scale: {}", mesh_file(item.kind), list_of(size));
    text += fmt::format(", {}, friction: {}", item.place.text(), item.friction);
    if (item.is_glass) text += ", glass: true";
    if (item.mass > 0) text += fmt::format(", mass: {}", item.mass);
    if (item.trip) {
        text += fmt::format(", path: {{points: [{}, {}], speed: {}}}", list_of(item.place.at),
                            list_of(item.place.at + *item.trip), item.speed);
    }
    return text;
}

}  // namespace

plain::Frame Placement::frame() const {
    return Eigen::Translation3d(at) * Eigen::AngleAxisd(yaw, Vec3::UnitZ()) * Eigen::AngleAxisd(pitch, Vec3::UnitY()) *
           Eigen::AngleAxisd(roll, Vec3::UnitX());
}

std::string Placement::text() const {
    return fmt::format("at: {}, yaw: {}, pitch: {}, roll: {}", list_of(at), yaw, pitch, roll);
}

std::vector<plain::Solid> Item::solids(const plain::Frame& frame) const {
    if (kind == Kind::sphere) return {{plain::Form::sphere, Vec3::Constant(size.x() / 2), frame, is_glass}};
    if (kind == Kind::cylinder)
        return {{plain::Form::cylinder, Vec3(size.x(), size.x(), size.z()) / 2, frame, is_glass}};
    std::vector<plain::Solid> parts;
    for (const Bounds& box : boxes_of(kind)) {
        parts.push_back({plain::Form::box, box.sizes().cwiseProduct(size) / 2,
                         frame * Eigen::Translation3d(box.center().cwiseProduct(size)), is_glass});
    }
    return parts;
}

std::string Layout::text() const {
    std::string text = fmt::format("noise: false\nphysics: {{engine: {}}}\nworld:\n  ground: {}\n  objects:{}\n",
                                   engine, has_ground, items.empty() ? " []" : "");
    for (const Item& item : items) {
        text += fmt::format("    - {{{}}}\n", item_text(item));
    }
    text += robots.empty() ? "robots: []\n" : "robots:\n";
    for (std::size_t i = 0; i < robots.size(); ++i) {
        text += fmt::format("  - {{name: r{}, model: {}, {}, sensors: [", i, robots[i].model, robots[i].place.text());
        for (std::size_t j = 0; j < robots[i].sensors.size(); ++j) {
            const auto& [keys, place] = robots[i].sensors[j];
            text += fmt::format("\n      {{name: s{}, {}, {}}},", j, keys, place.text());
        }
        text += "]}\n";
    }
    return text;
}

Scenario Layout::scenario() const {
    return load(text());
}

std::vector<plain::Solid> Layout::solids_at(const Snapshot& snapshot) const {
    std::vector<plain::Solid> all;
    if (has_ground) all.push_back({plain::Form::box, Vec3(1e4, 1e4, 8), plain::Frame(Eigen::Translation3d(0, 0, -8))});
    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool moves = items[i].mass > 0 || items[i].trip;
        std::ranges::copy(moves ? items[i].solids(frame_of(snapshot.objects[i])) : items[i].solids(),
                          std::back_inserter(all));
    }
    return all;
}

std::unique_ptr<Episode> start(Scenario scenario) {
    try {
        return std::make_unique<Episode>(std::move(scenario));
    } catch (const NoRoomError&) {
        return nullptr;
    }
}

plain::Frame frame_of(const Pose& pose) {
    plain::Frame frame(pose.rotation);
    frame.translation() = pose.position;
    return frame;
}

std::vector<plain::Solid> solids_of(const RobotModel& model, const RobotSnapshot& robot, std::size_t links) {
    std::vector<plain::Solid> solids;
    for (std::size_t link = 0; link < links; ++link) {
        for (const auto& [shape, pose] : model.links[link].shapes) {
            solids.push_back(
                {static_cast<plain::Form>(shape.kind), shape.half_size, frame_of(robot.links[link]) * frame_of(pose)});
        }
    }
    return solids;
}

void drive(Episode& episode, std::size_t robot, double speed, double turn) {
    const DriveSpec& spec = episode.describe(robot).drive;
    episode.command(robot,
                    {spec.forms.front(), speed * spec.max_speed, turn * spec.max_steer, turn * spec.max_turn_rate});
}

}  // namespace simrob::host::test
