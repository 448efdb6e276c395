#include "io/urdf/urdf_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/fields.hpp"
#include "io/urdf/drive.hpp"
#include "io/urdf/limbs.hpp"
#include "io/urdf/sensors.hpp"
#include "io/urdf/xml.hpp"

namespace simrob::host {
namespace {

/// What a robot file says about its URDF. Directions are in the root link's frame.
struct UrdfOptions {
    Value file;
    PackageFolders packages;
    Vec3 up = Vec3::UnitZ();
    std::optional<Vec3> forward;
    Value wheels;
    std::optional<std::string> drive;

    explicit UrdfOptions(const Value& source) : file(source) {
        if (!source.is_map()) return;
        Fields fields(source);
        file = fields.required("file");
        const Value& folders = fields.section("packages");
        if (!folders.is_map() && !folders.is_null()) folders.fail_expecting("a mapping, as in {my_robot: ../my_robot}");
        for (const Value& folder : folders.children) {
            packages[folder.key] = std::filesystem::absolute(folder.as_path());
        }
        if (const Value* axis = fields.optional("up")) up = read_axis(*axis);
        if (const Value* axis = fields.optional("forward")) {
            forward = read_axis(*axis);
            if (forward->dot(up) != 0) axis->fail("this is the axis that points up or down; name another, or set `up`");
        }
        wheels = fields.section("wheels");
        if (fields.optional("drive") != nullptr) drive = fields.choice("drive", {"skid", "ackermann", "none"});
        fields.finish();
    }

    bool has_no_wheels() const { return wheels.is_list() && wheels.children.empty(); }
};

std::vector<UrdfLink> moved(std::vector<UrdfLink> links, const Pose& old_in_new) {
    for (UrdfLink& link : links) {
        link.pose = old_in_new * link.pose;
    }
    return links;
}

Bounds bounds_of_links(const std::vector<UrdfLink>& links) {
    Bounds bounds;
    for (const UrdfLink& link : links) {
        for (const UrdfSolid& solid : link.collisions.empty() ? link.visuals : link.collisions) {
            bounds.extend(solid.envelope(link.pose).bounds());
        }
    }
    return bounds;
}

/// The usual way first; then that of the link that the wheels hang from, which a `world` link may have turned.
std::vector<Vec3> ways_to_face(const std::vector<UrdfLink>& links, const UrdfOptions& options) {
    if (options.forward) return {*options.forward};
    const Vec3 usual = options.up.x() == 0 ? Vec3::UnitX() : Vec3::UnitY();
    std::vector<Vec3> ways{usual};
    const auto turning =
        std::ranges::find(links, UrdfJoint::Kind::turns, [](const UrdfLink& link) { return link.joint.kind; });
    if (turning != links.end()) {
        const Vec3 own = links[turning->parent.value_or(0)].pose.rotation.col(0);
        if (std::abs(own.dot(options.up)) < 1e-3) ways.push_back(options.up.cross(own).cross(options.up).normalized());
    }
    ways.push_back(options.up.cross(usual));
    return ways;
}

void check_size(const std::vector<UrdfLink>& links, const Location& file) {
    constexpr double longest_robot = 30;  // m
    if (const double size = bounds_of_links(links).sizes().maxCoeff(); size > longest_robot) {
        throw InputError(file, fmt::format("this robot is {:.0f} m long. If its meshes are in millimetres, give each "
                                           "<mesh> scale=\"0.001 0.001 0.001\"",
                                           size));
    }
}

[[noreturn]] void refuse_wheels(const UrdfOptions& options, const Location& file) {
    if (!options.wheels.is_null())
        options.wheels.fail("these do not stand side by side in pairs; check them, and `up` and `forward`");
    throw InputError(file,
                     "cannot find a left and a right wheel: round shapes of one size, side by side, with z up. Name "
                     "their links in a robot file, as in urdf: {file: FILE, wheels: [left_wheel, right_wheel]}; "
                     "or write `wheels: []` there, and give the `drive` yourself; or `drive: none` if it has legs");
}

std::vector<UrdfLink> facing(const Vec3& forward, const std::vector<UrdfLink>& links, const UrdfOptions& options) {
    Mat3 axes;
    axes << forward, options.up.cross(forward), options.up;
    return moved(links, {Vec3::Zero(), axes.transpose()});
}

/// Hip motors and round feet come in pairs too. But those are off the ground, or hang from a joint that swings.
bool has_wheels(const std::vector<UrdfLink>& links) {
    const double ground = bounds_of_links(links).min().z();
    return std::ranges::any_of(find_axles(links), [&](const UrdfAxle& axle) {
        if (links[axle.left.link].joint.moves()) return true;
        for (auto above = links[axle.left.link].parent; above; above = links[*above].parent) {
            if (links[*above].joint.moves()) return false;
        }
        return axle.middle().z() - ground < 2 * axle.left.radius;
    });
}

/// Whether it is to be a tree of joints, without a drive.
bool is_jointed(const std::vector<UrdfLink>& links, const UrdfOptions& options) {
    if (options.drive || !options.wheels.is_null()) return options.drive == "none";
    const auto rolls = [&](const Vec3& forward) { return has_wheels(facing(forward, links, options)); };
    return has_only_limbs(links) && std::ranges::none_of(ways_to_face(links, options), rolls);
}

/// Stands it on the ground. One that is fixed to the world is lifted only if it would hang into the ground.
void write_jointed(std::vector<UrdfLink>& links, const UrdfOptions& options, MappingWriter& robot) {
    links = facing(ways_to_face(links, options).front(), links, options);
    if (const Bounds bounds = bounds_of_links(links); !bounds.isEmpty()) {
        const double clearance = bounds.min().z() < -1e-3 ? 0.1 * bounds.sizes().z() - bounds.min().z() : 0;
        const double lift = is_fixed_to_world(links) ? clearance : -bounds.min().z();
        links = moved(std::move(links), {{0, 0, lift}});
    }
    write_urdf_limbs(links, robot);
}

/// Turns the links so that the robot faces +x with z up.
std::vector<UrdfAxle> face_forward(std::vector<UrdfLink>& links, const UrdfOptions& options, const Location& file,
                                   AssetCache& assets) {
    const std::vector<Vec3> ways = ways_to_face(links, options);
    for (const Vec3& forward : ways) {
        std::vector<UrdfLink> turned = facing(forward, links, options);
        std::vector<UrdfAxle> axles =
            options.wheels.is_null() ? find_axles(turned) : named_axles(turned, options.wheels);
        if (axles.empty() && !options.has_no_wheels()) continue;
        if (ways.size() > 1 && &forward == &ways.back()) {
            assets.warn(file.annotate(
                "its axles run along x, so it is taken to face a quarter turn from there. If it lies on "
                "its nose or drives backwards, write a robot file with urdf: {file: FILE, up: y, forward: z} "
                "or the like"));
        }
        links = std::move(turned);
        return axles;
    }
    refuse_wheels(options, file);
}

/// Moves the links so that the origin is where the drive has it.
void write_machine(std::vector<UrdfLink>& links, std::vector<UrdfAxle> axles, const UrdfOptions& options,
                   MappingWriter& robot, AssetCache& assets) {
    const Location& file = robot.mapping.location;
    if (options.drive && axles.size() < 2) options.file.fail("this `drive` needs two axles; name their four `wheels`");
    const std::string type = options.drive ? *options.drive : drive_type(axles, file);
    const double radius = axles.back().left.radius;
    const Vec3 axis =
        type == "skid" ? Vec3((axles.front().middle() + axles.back().middle()) / 2) : axles.back().middle();
    const Vec3 shift = radius * Vec3::UnitZ() - axis;
    links = moved(std::move(links), {shift});
    for (auto& [left, right] : axles) {
        left.hub += shift;
        right.hub += shift;
    }
    if (const std::string change = simplification(axles, links); !change.empty()) assets.warn(file.annotate(change));
    if (const double depth = -bounds_of_links(links).min().z(); depth > radius / 2) {
        assets.warn(file.annotate(fmt::format(
            "its body reaches {:.2g} m below its wheels, and is cut off there. If z is not up in "
            "it, write a robot file with urdf: {{file: FILE, up: y}}; if it has legs, with `drive: none` there",
            depth)));
    }
    robot.section("drive", write_drive(type, axles, links));
    write_urdf_body(links, name_wheels(axles), radius, robot);
}

/// Every joint but those of the wheels stays at 0.
void write_rigid(std::vector<UrdfLink>& links, const UrdfOptions& options, MappingWriter& robot, AssetCache& assets) {
    const std::vector<UrdfAxle> axles = face_forward(links, options, robot.mapping.location, assets);
    if (!axles.empty()) {
        write_machine(links, axles, options, robot, assets);
    } else if (const Bounds bounds = bounds_of_links(links); !bounds.isEmpty()) {
        links = moved(std::move(links), {{0, 0, -bounds.min().z()}});
        write_urdf_body(links, {}, bounds.sizes().minCoeff() / 2, robot);
    }
    for (const UrdfLink& link : links) {
        robot.item("frames", MappingWriter(link.location).name("name", link.name).pose(link.pose));
    }
}

}  // namespace

bool is_urdf_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".urdf" || extension == ".xacro" || extension == ".xml" || extension == ".sdf";
}

Value import_urdf(const Value& source, AssetCache& assets) {
    const UrdfOptions options(source);
    const Location file = Location::in_file(options.file.as_path());
    const UrdfXml xml(assets.files().read(options.file.as_path(), options.file.location), file);
    std::vector<UrdfLink> links = read_urdf_links(xml, options.packages, assets);

    check_size(links, file);
    MappingWriter robot(file);
    if (is_jointed(links, options)) {
        write_jointed(links, options, robot);
    } else {
        write_rigid(links, options, robot, assets);
    }
    write_urdf_sensors(xml, links, robot, assets);
    return robot.mapping;
}

}  // namespace simrob::host
