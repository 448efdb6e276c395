#include "io/urdf/sensors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/urdf/plugins.hpp"

namespace simrob::host {
namespace {

constexpr std::array axis_names{"x", "y", "z"};

/// Gazebo's <noise>.
struct GazeboNoise {
    explicit GazeboNoise(const XmlNode& noise) {
        if (noise.attribute("type") == "none" || noise["type"].text() == "none") return;
        sigma = noise["stddev"].number(0);
        mean = noise["mean"].number(0);
        bias_mean = noise["bias_mean"].number(0);
        bias_sigma = noise["bias_stddev"].number(0);
    }

    /// Gazebo draws the bias once, and gives it either sign.
    void write_bias(const std::string& key, MappingWriter& to) const {
        if (bias_mean == 0 && bias_sigma == 0) {
            if (mean != 0) to.number(key, mean);
            return;
        }
        MappingWriter choice(to.mapping.location);
        for (const double middle : {mean + bias_mean, mean - bias_mean}) {
            choice.item("choice", MappingWriter(to.mapping.location).numbers("normal", {middle, bias_sigma}));
        }
        to.section(key, choice);
    }

    double sigma = 0;
    double mean = 0;
    double bias_mean = 0;
    double bias_sigma = 0;
};

void write_sigmas(const std::string& key, const Vec3& sigmas, MappingWriter& sensor) {
    sigmas.minCoeff() == sigmas.maxCoeff() ? sensor.number(key, sigmas.x()) : sensor.point(key, sigmas);
}

/// What a ROS plugin adds to the sensor's own.
Vec3 plugin_noise(const XmlNode& plugin, std::string_view own_tag = "gaussianNoise") {
    return first_of(plugin, {own_tag, "gaussianNoise", "gaussian_noise"}).vector(Vec3::Zero());
}

Pose plugin_offset(const XmlNode& plugin) {
    const Vec3 angles = first_of(plugin, {"rpyOffset", "rpy_offset"}).vector(Vec3::Zero());
    return {first_of(plugin, {"xyzOffset", "xyz_offset"}).vector(Vec3::Zero()),
            rotation_from(angles.z(), angles.y(), angles.x())};
}

/// As `translate` takes them. A depth camera of Gazebo's gives a colour image too.
std::vector<std::string> camera_kinds_of(const std::string& type) {
    if (type == "depth" || type == "rgbd" || type == "rgbd_camera") return {"camera", "depth_camera"};
    if (type == "camera" || type == "depth_camera") return {type};
    return {};
}

/// A <sensor> with its plugin, or a plugin alone.
class GazeboSensor {
public:
    GazeboSensor(XmlNode element, XmlNode plugin, Pose pose, AssetCache& assets)
        : element_(element),
          plugin_(plugin),
          pose_(std::move(pose)),
          assets_(assets),
          sensor_((element ? element : plugin).location()) {}

    /// Nothing for a kind that has no counterpart here.
    std::optional<MappingWriter> translate(const std::string& type, int widest_camera = 0) {
        if (type.ends_with("ray") || type.ends_with("lidar")) {
            write_rays(first_of(element_, {"lidar", "ray"}));
        } else if (type == "sonar") {
            const double reach = element_["sonar/max"].number(1);
            sensor_.text("type", "sonar").numbers("range", {element_["sonar/min"].number(0), reach});
            sensor_.number("cone", 2 * std::atan2(element_["sonar/radius"].number(0.5), reach));
            pose_.rotation *= rotation_from(0, pi / 2);  // Gazebo's looks along -z
        } else if (type == "imu") {
            write_imu();
        } else if (type == "gps" || type == "navsat") {
            write_gps(first_of(element_, {"gps/position_sensing", "navsat/position_sensing"}), type == "navsat");
        } else if (widest_camera > 0 && !camera_kinds_of(type).empty()) {
            write_camera(type, widest_camera);
        } else {
            return std::nullopt;
        }
        constexpr double fastest = 100;  // Hz, the most at the default physics step
        const double rate =
            element_["update_rate"].number(first_of(plugin_, {"updateRate", "updateRateHZ", "update_rate"}).number(0));
        if (rate > 0) sensor_.number("rate", std::min(rate, fastest));
        if (rate > fastest) omit(fmt::format("a sensor's rate of {:g} Hz, which is lowered to {:g}", rate, fastest));
        return sensor_.pose(pose_);
    }

private:
    void omit(const std::string& what) const { assets_.omit(sensor_.mapping.location, what); }

    /// Gazebo casts rays for sonars and infrared rangers too, and only their plugin tells them from a laser.
    std::string ranger_type() const {
        const std::string key = plugin_key(plugin_);
        const std::string radiation = lower_case(first_of(plugin_, {"radiation", "radiation_type"}).text());
        if (has_any(radiation, {"ultrasound", "infrared"}))
            return has_any(radiation, {"infrared"}) ? "infrared" : "sonar";
        if (has_any(key, {"rosrange", "sonar"})) return "sonar";  // each plugin's own default
        return plugin_["output_type"].text().ends_with("Range") || has_any(key, {"rosir."}) ? "infrared" : "laser";
    }

    void write_rays(const XmlNode& ray) {
        const XmlNode across = ray["scan/horizontal"];
        const XmlNode up = ray["scan/vertical"];
        const auto [from, to] = std::pair(across["min_angle"].number(0), across["max_angle"].number(0));
        const auto [low, high] = std::minmax({up["min_angle"].number(0), up["max_angle"].number(0)});
        const bool has_rows = up["samples"].number(1) > 1 && high > low;
        const std::string type = ranger_type();
        pose_.rotation *= rotation_from((from + to) / 2, has_rows && type == "laser" ? 0 : -(low + high) / 2);
        sensor_.text("type", type);
        if (type == "laser") {
            // Gazebo has a beam at each end, even of a full turn.
            sensor_.number("fov", std::min(std::abs(to - from), 2 * pi)).text("both_ends", "true");
            sensor_.number("beams", count_of(across, 640));
            if (has_rows) sensor_.number("rows", count_of(up, 1)).numbers("elevation", {low, high});
            if (to < from) pose_.rotation *= rotation_from(0, 0, pi);  // it sweeps clockwise
        } else if (const double cone = std::max(std::abs(to - from), high - low); cone > 0 || plugin_["fov"]) {
            sensor_.number("cone", cone > 0 ? cone : plugin_["fov"].number(0));
        }
        if (ray["range/max"]) sensor_.numbers("range", {ray["range/min"].number(0), ray["range/max"].number(0)});
        GazeboNoise noise(ray["noise"]);
        noise.mean += plugin_["offset"].number(0);
        sensor_.number("sigma", std::hypot(noise.sigma, plugin_noise(plugin_).x()));
        noise.write_bias("bias", sensor_);
    }

    /// It reports `resolution` ranges for each of its `samples`.
    static double count_of(const XmlNode& sweep, double fallback) {
        const double resolution = sweep["resolution"].number(1);
        return std::max(std::floor(sweep["samples"].number(fallback) * (resolution > 0 ? resolution : 1)), 1.0);
    }

    void write_camera(const std::string& type, int widest) {
        const XmlNode camera = element_["camera"];
        const double width = std::max(camera["image/width"].number(320), 1.0);
        const double shrinking = std::min(widest / width, 1.0);
        sensor_.text("type", type).number("width", std::round(shrinking * width));
        sensor_.number("height", std::max(std::round(shrinking * camera["image/height"].number(240)), 1.0));
        sensor_.number("fov", std::min(camera["horizontal_fov"].number(pi / 3), 170 * degree));
        if (type == "depth_camera") {
            const XmlNode clip = first_of(camera, {"depth_camera/clip", "clip"});
            sensor_.numbers("range", {clip["near"].number(0.1), clip["far"].number(100)});
        }
        const bool is_own_noise = type == "camera" || element_.attribute("type") == type;
        if (is_own_noise)
            sensor_.number("sigma", GazeboNoise(camera["noise"]).sigma * (type == "camera" ? UINT8_MAX : 1));
        if (camera["distortion/k1"].number(0) != 0) omit("the distortion of a camera's lens");
    }

    void write_imu() {
        sensor_.text("type", "imu");
        MappingWriter bias(sensor_.mapping.location);
        const auto write = [&](const std::string& key, const std::string& block, const std::string& short_name) {
            Vec3 sigmas = plugin_noise(plugin_, short_name + "GaussianNoise");
            for (int axis = 0; axis < 3; ++axis) {
                const std::string path = fmt::format("imu/{}/{}/noise", block, axis_names.at(axis));
                const XmlNode given =
                    first_of(element_, {path, "imu/noise/" + short_name});  // the latter is of SDF 1.5
                const GazeboNoise noise(given);
                sigmas[axis] = std::hypot(sigmas[axis], noise.sigma);
                noise.write_bias(key + "_" + axis_names.at(axis), bias);
                if (given["dynamic_bias_stddev"].number(0) > 0) omit("the drift of an IMU's bias");
            }
            write_sigmas(key + "_sigma", sigmas, sensor_);
            if (!plugin_[short_name + "Drift"].vector(Vec3::Zero()).isZero()) omit("the drift of an IMU's bias");
        };
        write("gyro", "angular_velocity", "rate");
        write("accel", "linear_acceleration", "accel");
        if (!bias.mapping.children.empty()) sensor_.section("bias", bias);
    }

    void write_gps(const XmlNode& sensing, bool is_in_degrees) {
        sensor_.text("type", "gps");
        MappingWriter bias(sensor_.mapping.location);
        Vec3 sigmas = plugin_noise(plugin_);
        for (int axis = 0; axis < 3; ++axis) {
            GazeboNoise noise(sensing[axis < 2 ? "horizontal/noise" : "vertical/noise"]);
            // The new Gazebo adds it to the latitude and longitude. A file that says 0.5 there meant metres.
            constexpr double metres_a_degree = 111'320;
            if (is_in_degrees && axis < 2 && noise.sigma < 1e-3) noise.sigma *= metres_a_degree;
            sigmas[axis] = std::hypot(sigmas[axis], noise.sigma);
            noise.write_bias(axis_names.at(axis), bias);
        }
        write_sigmas("sigma", sigmas, sensor_);
        if (const double drift = plugin_["drift"].vector(Vec3::Zero()).x(); drift > 0) sensor_.number("drift", drift);
        if (!bias.mapping.children.empty()) sensor_.section("bias", bias);
    }

    XmlNode element_;
    XmlNode plugin_;
    Pose pose_;
    AssetCache& assets_;
    MappingWriter sensor_;
};

std::vector<std::string> kinds_to_read(const std::string& type, int widest_camera) {
    const std::vector<std::string> cameras = camera_kinds_of(type);
    return widest_camera > 0 && !cameras.empty() ? cameras : std::vector{type};
}

void omit_sensor(const XmlNode& element, AssetCache& assets) {
    const std::string type = element.attribute("type");
    const char* remedy = camera_kinds_of(type).empty() ? "" : ", unless you ask with urdf: {file: FILE, cameras: 320}";
    assets.omit(element.location(), fmt::format("the {} sensor '{}'{}", type, element.attribute("name"), remedy));
}

}  // namespace

bool is_sensor_plugin(const XmlNode& plugin) {
    return has_any(plugin_key(plugin), {"rosimu.", "rosgps."});
}

void write_urdf_sensors(const UrdfRobot& source, int widest_camera, MappingWriter& robot, AssetCache& assets) {
    std::multiset<std::string> links;
    const auto add = [&](MappingWriter sensor, const std::string& link) {
        // A joint has a reading of its own name.
        std::size_t number = links.count(link);
        number += std::ranges::count_if(
            source.links, [&](const UrdfLink& one) { return one.joint.moves() && one.joint.name == link; });
        links.insert(link);
        robot.item("sensors",
                   sensor.name("name", number == 0 ? link : fmt::format("{}_{}", link, number)).name("link", link));
    };
    for (const auto& [element, link, pose] : source.sensors) {
        const std::string type = element.attribute("type");
        for (const std::string& kind : kinds_to_read(type, widest_camera)) {
            if (const auto sensor =
                    GazeboSensor(element, element["plugin"], pose, assets).translate(kind, widest_camera)) {
                add(*sensor, link);
            } else {
                omit_sensor(element, assets);
            }
        }
    }
    for (const XmlNode& plugin : source.plugins) {
        if (!is_sensor_plugin(plugin)) continue;
        const std::string link = plugin["bodyName"] ? plugin["bodyName"].text() : source.links.front().name;
        const std::string type = has_any(plugin_key(plugin), {"rosgps."}) ? "gps" : "imu";
        const auto is_same = [&](const UrdfSensor& one) {
            return one.link == link && one.element.attribute("type") == type;
        };
        if (std::ranges::any_of(source.sensors, is_same)) continue;
        const auto sensor = GazeboSensor({}, plugin, plugin_offset(plugin), assets).translate(type);
        if (sensor && std::ranges::count(source.links, link, &UrdfLink::name) > 0) {
            add(*sensor, link);
        } else {
            assets.omit(plugin.location(), fmt::format("the {} plugin, since '{}' is not a link", type, link));
        }
    }
}

}  // namespace simrob::host
