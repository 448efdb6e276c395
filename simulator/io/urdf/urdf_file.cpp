#include "io/urdf/urdf_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/sdf/sdf_robot.hpp"
#include "io/urdf/drive.hpp"
#include "io/urdf/limbs.hpp"
#include "io/urdf/omni_wheels.hpp"
#include "io/urdf/sensors.hpp"

namespace simrob::host {
namespace {

/// What a robot file says about its URDF. Directions are in the root link's frame.
struct UrdfOptions {
    Vec3 up = Vec3::UnitZ();
    std::optional<Vec3> forward;
    Value wheels;
    std::string drive;
    bool fixes_joints = false;
    int widest_camera = 0;  ///< in pixels; 0 leaves them out

    explicit UrdfOptions(Fields& fields) {
        if (const Value* axis = fields.optional("up")) up = read_axis(*axis);
        if (const Value* axis = fields.optional("forward")) {
            forward = read_axis(*axis);
            if (forward->dot(up) != 0) axis->fail("this is the axis that points up or down; name another, or set `up`");
        }
        wheels = fields.section("wheels");
        if (fields.optional("drive") != nullptr)
            drive = fields.choice("drive", {"skid", "ackermann", "mecanum", "none"});
        fixes_joints = fields.choice("joints", {"moving", "fixed"}) == "fixed";
        if (const Value* cameras = fields.optional("cameras")) {
            constexpr int widest = 4096;
            const bool is_number = cameras->text.find_first_of("0123456789") != std::string::npos;
            widest_camera = is_number            ? rule::number.between(1, widest).read_whole(*cameras)
                            : cameras->as_flag() ? widest
                                                 : 0;
        }
    }

    bool has_no_wheels() const { return wheels.is_list() && wheels.children.empty(); }
};

std::vector<UrdfLink> moved(std::vector<UrdfLink> links, const Pose& old_in_new) {
    for (UrdfLink& link : links) {
        link.pose = old_in_new * link.pose;
    }
    return links;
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
    if (const double size = bounds_of(links).sizes().maxCoeff(); size > longest_robot) {
        throw InputError(file, fmt::format("this robot is {:.0f} m long. If its meshes are in millimetres, give each "
                                           "<mesh> scale=\"0.001 0.001 0.001\"",
                                           size));
    }
}

std::vector<UrdfLink> facing(const Vec3& forward, const std::vector<UrdfLink>& links, const UrdfOptions& options) {
    Mat3 axes;
    axes << forward, options.up.cross(forward), options.up;
    return moved(links, {Vec3::Zero(), axes.transpose()});
}

std::vector<std::size_t> links_of(const std::vector<UrdfAxle>& axles) {
    std::vector<std::size_t> wheels;
    for (const auto& [left, right] : axles) {
        wheels.push_back(left.link);
        if (right.link != left.link) wheels.push_back(right.link);
    }
    return wheels;
}

/// By their names, or else because cars steer at the front.
bool seem_reversed(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links) {
    const UrdfLink& front_left = links[axles.front().left.link];
    if (is_named(front_left, "left") || is_named(front_left, "right")) return is_named(front_left, "right");
    return axles.back().steers() && !axles.front().steers();
}

class RobotWriter {
public:
    RobotWriter(UrdfRobot source, UrdfOptions options, AssetCache& assets)
        : source_(std::move(source)),
          options_(std::move(options)),
          assets_(assets),
          stated_(read_plugins(source_, assets)),
          robot_(source_.location) {}

    Value write() {
        check_size(links_, file_);
        if (std::ranges::all_of(links_, [](const UrdfLink& link) { return link.collisions.empty(); })) {
            for (UrdfLink& link : links_) {
                link.collisions = link.visuals;
            }
        }
        if (const std::optional<OmniLayout> omni = face_forward_on_omni_wheels()) {
            write_omni(*omni);
        } else if (std::vector<UrdfAxle> axles = face_forward(); !axles.empty()) {
            const bool is_mecanum = options_.drive.empty() && std::ranges::none_of(axles, &UrdfAxle::steers) &&
                                    have_rollers(links_of(axles), links_, stated_);
            write_wheeled(DriveLayout(std::move(axles), is_mecanum ? "mecanum" : options_.drive, file_));
        } else {
            write_without_wheels();
        }
        write_urdf_sensors(source_, options_.widest_camera, robot_, assets_);
        return robot_.mapping;
    }

private:
    /// By their shapes and joints. A drive plugin settles it where those show none, or others than it names.
    std::vector<UrdfAxle> axles_in(const std::vector<UrdfLink>& links) const {
        if (!options_.wheels.is_null()) return named_axles(links, options_.wheels);
        std::vector<UrdfAxle> axles = find_axles(links);
        if (!are_wheels(axles, links) && options_.drive.empty()) axles.clear();
        const std::vector<std::size_t> found = links_of(axles);
        const auto is_found = [&](std::size_t stated) {
            const std::vector<bool> hangs = hanging_from(links, stated);
            return std::ranges::any_of(
                found, [&](std::size_t wheel) { return hangs[wheel] || hanging_from(links, wheel)[stated]; });
        };
        if (std::ranges::all_of(stated_.wheels, is_found)) return axles;
        const std::vector<UrdfAxle> driven = axles_of(links, stated_.wheels);
        return driven.empty() ? axles : driven;
    }

    std::optional<OmniLayout> face_forward_on_omni_wheels() {
        if (!options_.drive.empty() || !options_.wheels.is_null()) return std::nullopt;
        std::vector<UrdfLink> turned = facing(ways_to_face(links_, options_).front(), links_, options_);
        std::optional<OmniLayout> layout = find_omni_layout(turned);
        if (layout) links_ = moved(std::move(turned), {-layout->origin});
        return layout;
    }

    /// Turns the links so that the robot faces +x with z up. Gives no axles if it has no wheels.
    std::vector<UrdfAxle> face_forward() {
        const std::vector<Vec3> ways = ways_to_face(links_, options_);
        for (std::size_t i = 0; i < ways.size() && options_.drive != "none" && !options_.has_no_wheels(); ++i) {
            std::vector<UrdfLink> turned = facing(ways[i], links_, options_);
            std::vector<UrdfAxle> axles = axles_in(turned);
            if (axles.empty()) continue;
            if (i > 0 && i + 1 == ways.size()) {
                if (seem_reversed(axles, turned)) axles = axles_in(turned = facing(-ways[i], links_, options_));
                assets_.warn(
                    file_.annotate("its axles run along x, so SimRob assumes that it faces a quarter turn away from x. "
                                   "If it lies on its nose or drives backwards, set `up` and `forward` in a robot "
                                   "file, as in urdf: {file: FILE, up: y, forward: z}"));
            }
            links_ = std::move(turned);
            check_understood(axles);
            return axles;
        }
        links_ = facing(ways.front(), links_, options_);
        if (options_.drive != "none" && !options_.has_no_wheels()) check_understood({});
        return {};
    }

    std::string listed(std::span<const std::size_t> links) const {
        std::vector<std::string> names;
        for (const std::size_t link : links.first(std::min<std::size_t>(links.size(), 8))) {
            names.push_back(links_[link].name);
        }
        return fmt::format("{}", fmt::join(names, ", "));
    }

    /// Of a robot in which no axle was found.
    std::vector<std::size_t> likely_wheels() const {
        if (!stated_.wheels.empty()) return stated_.wheels;
        if (std::vector<std::size_t> on_ground = stray_wheels(links_, {}); on_ground.size() > 1) return on_ground;
        std::vector<std::size_t> named;
        for (std::size_t i = 0; i < links_.size(); ++i) {
            if (links_[i].joint.is_continuous && is_named(links_[i], "wheel")) named.push_back(i);
        }
        return named;
    }

    /// A refusal is better than a drive that the robot does not have.
    void check_understood(const std::vector<UrdfAxle>& axles) const {
        if (!options_.wheels.is_null()) {
            if (axles.empty())
                options_.wheels.fail(
                    "these wheels do not stand side by side in pairs of a left and a right wheel; check them, and `up` "
                    "and `forward`");
            return;
        }
        const std::vector<std::size_t> strays = axles.empty() ? likely_wheels() : stray_wheels(links_, axles);
        if (axles.empty() && options_.drive.empty() && !find_axles(links_).empty()) return;  // those are on legs
        if (axles.empty() && options_.drive.empty() && strays.size() < 2) return;
        constexpr std::string_view how =
            "Name their links in a robot file, as in urdf: {file: FILE, wheels: [left_wheel, right_wheel]}";
        if (axles.empty()) {
            throw InputError(file_,
                             fmt::format("cannot find a left and a right wheel: round shapes of one size, side by "
                                         "side, with z up. These look like wheels: {}. {}; or write `wheels: []` "
                                         "there, and give the `drive` yourself; or `drive: none` to keep all its "
                                         "joints, without a drive",
                                         strays.empty() ? "none" : listed(strays), how));
        }
        if (!strays.empty()) {
            throw InputError(
                links_[strays.front()].location,
                fmt::format("its wheels are unclear. {} stand in pairs. But {} also look like wheels, and do "
                            "not fit with those; check each joint's <axis>. Or name the wheels and the drive in "
                            "a robot file, as in urdf: {{file: FILE, wheels: [{}, {}], drive: ackermann}}",
                            listed(links_of(axles)), listed(strays), listed(links_of(axles)), listed(strays)));
        }
        if (stated_.steers && options_.drive.empty() && std::ranges::none_of(axles, &UrdfAxle::steers)) {
            throw InputError(stated_.location,
                             "this plugin steers, but no wheel hangs from a joint about z. Choose the drive in a robot "
                             "file, with urdf: {file: FILE, drive: ackermann} or `drive: skid`");
        }
    }

    void fix_joints_if_asked() {
        for (UrdfLink& link : links_) {
            if (options_.fixes_joints) link.joint.kind = UrdfJoint::Kind::fixed;
        }
    }

    /// Moves the links so that the origin is where the drive has it.
    void write_wheeled(const DriveLayout& layout) {
        if (!options_.drive.empty() && layout.axles.size() < 2)
            throw InputError(file_, "this `drive` needs two axles; name their four `wheels`");
        const double radius = layout.main_axle().left.radius;
        links_ = moved(std::move(links_), {-layout.origin()});
        if (const double depth = -bounds_of(links_).min().z(); depth > radius / 2) {
            assets_.warn(file_.annotate(fmt::format(
                "its body reaches {:.2g} m below its wheels, and is cut off there. If z is not up in "
                "it, write a robot file with urdf: {{file: FILE, up: y}}; if it has legs, with `drive: none` there",
                depth)));
        }
        robot_.section("drive", write_drive(layout, links_, stated_, assets_));
        fix_running_gear(links_, layout.axles, assets_);
        fix_joints_if_asked();
        write_urdf_body(write_urdf_limbs(links_, true, robot_, assets_), layout.wheels(), radius, robot_);
    }

    void write_omni(const OmniLayout& layout) {
        robot_.section("drive", layout.write_drive(links_, stated_));
        std::vector<UrdfAxle> axles;  // of one wheel each
        for (const NamedWheel& named : layout.wheels) {
            const UrdfWheel wheel{named.link, named.hub, layout.radius, layout.width};
            axles.push_back({wheel, wheel});
        }
        fix_running_gear(links_, axles, assets_);
        fix_joints_if_asked();
        write_urdf_body(write_urdf_limbs(links_, true, robot_, assets_), layout.wheels, layout.radius, robot_);
    }

    /// Stands it on the ground. One that is fixed to the world is lifted only if it would hang into the ground.
    void write_without_wheels() {
        const bool is_fixed = is_fixed_to_world(links_) && !options_.has_no_wheels();
        const Bounds bounds = bounds_of(links_);
        if (bounds.isEmpty() && !is_fixed && !options_.has_no_wheels())
            throw InputError(file_, "no link has a shape; give one a <collision>");
        if (!bounds.isEmpty()) {
            const double clearance = bounds.min().z() < -1e-3 ? 0.1 * bounds.sizes().z() - bounds.min().z() : 0;
            links_ = moved(std::move(links_), {{0, 0, is_fixed ? clearance : -bounds.min().z()}});
        }
        options_.fixes_joints = options_.fixes_joints || options_.has_no_wheels();
        fix_joints_if_asked();
        const std::vector<UrdfLink> body = write_urdf_limbs(links_, false, robot_, assets_);
        if (options_.has_no_wheels()) {
            if (!bounds.isEmpty()) write_urdf_body(body, {}, bounds.sizes().minCoeff() / 2, robot_);
            return;
        }
        if (is_fixed) robot_.text("fixed", "true");
        if (robot_.mapping.find("links") == nullptr) robot_.section("drive", MappingWriter(file_).text("type", "none"));
        write_urdf_piece(body, "", robot_, robot_);
    }

    UrdfRobot source_;
    std::vector<UrdfLink>& links_ = source_.links;
    const Location& file_ = source_.location;
    UrdfOptions options_;
    AssetCache& assets_;
    StatedDrive stated_;
    MappingWriter robot_;
};

}  // namespace

Value import_robot(const Value& source, AssetCache& assets) {
    const Value no_keys;
    Fields fields(source.is_map() ? source : no_keys);
    ModelImport import(source.is_map() ? fields.required("file") : source, fields, assets);
    UrdfOptions options(fields);
    const Value* model = fields.optional("model");
    fields.finish();

    const std::shared_ptr<XmlFile> xml = import.open();
    UrdfRobot robot = xml->root().tag() == "sdf" ? read_sdf_robot(xml, model, import) : read_urdf_robot(xml, import);
    import.report_visuals();
    return RobotWriter(std::move(robot), std::move(options), assets).write();
}

}  // namespace simrob::host
