#include "formats/urdf_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/urdf/body.hpp"
#include "formats/urdf/sensors.hpp"
#include "formats/urdf/wheels.hpp"
#include "formats/urdf/xml.hpp"
#include "model/fields.hpp"
#include "model/robot.hpp"

namespace simrob {
namespace {

/// What a robot file says about its URDF.
struct UrdfOptions {
    Value file;
    PackageFolders packages;
    std::optional<double> forward;  ///< the bearing of the robot's nose in the root link's frame
    Value wheels;

    explicit UrdfOptions(const Value& source) : file(source) {
        if (!source.is_map()) return;
        Fields fields(source);
        file = fields.required("file");
        const Value& folders = fields.section("packages");
        if (!folders.is_map() && !folders.is_null()) folders.fail_expecting("a mapping, as in {my_robot: ../my_robot}");
        for (const Value& folder : folders.children) {
            packages[folder.key] = std::filesystem::absolute(folder.as_path());
        }
        const std::vector<std::string> axes{"x", "y", "-x", "-y"};
        const auto quarter_turns = std::ranges::find(axes, fields.choice("forward", axes)) - axes.begin();
        if (source.find("forward") != nullptr) forward = static_cast<double>(quarter_turns) * pi / 2;
        wheels = fields.section("wheels");
        fields.finish();
    }
};

void change_frame(std::vector<UrdfLink>& links, const Pose& old_in_new) {
    for (UrdfLink& link : links) {
        link.pose = old_in_new * link.pose;
    }
}

std::vector<std::size_t> chosen_wheels(const Value& names, const std::vector<UrdfLink>& links) {
    std::vector<std::size_t> chosen;
    for (const Value& name : names.as_list()) {
        const auto by_joint =
            std::ranges::find(links, name.as_text(), [](const UrdfLink& link) { return link.joint.name; });
        chosen.push_back((by_joint != links.end() ? &*by_joint : &find_kind(links, name, "link")) - links.data());
    }
    return chosen;
}

/// Turns the links so that the robot faces +x.
std::vector<UrdfAxle> face_forward(std::vector<UrdfLink>& links, const UrdfOptions& options, const Location& file,
                                   Library& library) {
    const std::vector<std::size_t> chosen = chosen_wheels(options.wheels, links);
    change_frame(links, {Vec3::Zero(), rotation_from(-options.forward.value_or(0))});
    std::vector<UrdfAxle> axles = find_axles(links, chosen);
    if (axles.empty() && !options.forward) {
        change_frame(links, {Vec3::Zero(), rotation_from(-pi / 2)});
        axles = find_axles(links, chosen);
        if (!axles.empty()) {
            library.warn(
                file.annotate("its axles run along x, so it is taken to face +y; if it drives backwards, "
                              "write a robot file with urdf: {file: FILE, forward: -y}"));
        }
    }
    if (!axles.empty()) return axles;
    throw InputError(options.wheels.is_null() ? file : options.wheels.location,
                     "cannot find a left and a right wheel: round shapes of one size, side by side, with z up. Name "
                     "their links in a robot file, as in urdf: {file: FILE, wheels: [left_wheel, right_wheel]}");
}

std::string drive_type(const std::vector<UrdfAxle>& axles, const Location& file) {
    if (std::ranges::none_of(axles, &UrdfAxle::steers)) return axles.size() == 1 ? "differential" : "skid";
    if (axles.size() == 2 && !axles.back().steers()) return "ackermann";
    throw InputError(
        file, axles.size() == 2 && !axles.front().steers()
                  ? "only its rear wheels steer; turn it round in a robot file, with urdf: {file: FILE, forward: -x}"
                  : "a drive can steer only the front of two axles; name the wheels to use in a robot "
                    "file, with urdf: {file: FILE, wheels: [...]}");
}

/// The stricter of two limits, where 0 is none.
double stricter(double one, double other) {
    return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

MappingWriter write_drive(const std::string& type, const std::vector<UrdfAxle>& axles,
                          const std::vector<UrdfLink>& links) {
    const UrdfAxle& front = axles.front();
    const UrdfAxle& rear = axles.back();
    const UrdfLink& wheel = links[rear.left.link];
    MappingWriter drive(wheel.location);
    drive.text("type", type).number("track", rear.track());
    drive.number("wheel_radius", rear.left.radius).number("wheel_width", std::max(rear.left.width, 1e-3));
    if (axles.size() > 1) drive.number("wheelbase", front.middle().x() - rear.middle().x());
    if (axles.size() > 2) drive.number("axles", static_cast<double>(axles.size()));

    // Limits of 1000 and the like are placeholders.
    const double max_speed = wheel.joint.max_rate * rear.left.radius;
    if (max_speed > 0 && max_speed < 30) drive.number("max_speed", max_speed);
    if (wheel.joint.max_effort > 0) drive.number("max_torque", std::min(wheel.joint.max_effort, 1e6));
    if (front.left.steered_by && front.right.steered_by) {
        const UrdfJoint& left = links[*front.left.steered_by].joint;
        const UrdfJoint& right = links[*front.right.steered_by].joint;
        const double swing = stricter(left.swing, right.swing);
        if (swing >= degree && swing <= 80 * degree) drive.number("max_steer", swing);
        if (const double rate = stricter(left.max_rate, right.max_rate); rate > 0)
            drive.number("max_steer_rate", std::min(rate, 1e6));
    }
    return drive;
}

std::vector<NamedWheel> name_wheels(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links) {
    std::vector<NamedWheel> wheels;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const auto& [left, right] = axles[i];
        if (left.link == right.link) continue;  // a tricycle's is drawn with the body
        wheels.push_back({wheel_name(i, axles.size(), true), left.link, links[left.link].pose.position});
        wheels.push_back({wheel_name(i, axles.size(), false), right.link, links[right.link].pose.position});
    }
    return wheels;
}

}  // namespace

bool is_urdf_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".urdf" || extension == ".xacro" || extension == ".xml" || extension == ".sdf";
}

Value import_urdf(const Value& source, Library& library) {
    const UrdfOptions options(source);
    const Location file = Location::in_file(options.file.as_path());
    const UrdfXml xml(library.files().read(options.file.as_path(), options.file.location), file);
    std::vector<UrdfLink> links = read_urdf_links(xml, options.packages, library);

    const std::vector<UrdfAxle> axles = face_forward(links, options, file, library);
    const std::string type = drive_type(axles, file);
    const double wheel_radius = axles.back().left.radius;
    const Vec3 axis =
        type == "skid" ? Vec3((axles.front().middle() + axles.back().middle()) / 2) : axles.back().middle();
    change_frame(links, {wheel_radius * Vec3::UnitZ() - axis});

    MappingWriter robot(file);
    robot.section("drive", write_drive(type, axles, links));
    write_urdf_body(links, name_wheels(axles, links), wheel_radius, robot);
    for (const UrdfLink& link : links) {
        robot.item("frames", MappingWriter(link.location).name("name", link.name).pose(link.pose));
    }
    write_urdf_sensors(xml, links, robot);
    return robot.mapping;
}

}  // namespace simrob
