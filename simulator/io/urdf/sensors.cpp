#include "io/urdf/sensors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>

#include "io/urdf/xml.hpp"

namespace simrob::host {
namespace {

using tinyxml2::XMLElement;

/// One <sensor> element.
class GazeboSensor {
public:
    GazeboSensor(const UrdfXml& xml, const XMLElement& element) : xml_(xml), element_(element) {}

    /// Nothing for a kind that has no counterpart here.
    std::optional<MappingWriter> translate() const {
        const std::string type = element_.Attribute("type") != nullptr ? element_.Attribute("type") : "";
        MappingWriter sensor(xml_.location_of(element_));
        Pose pose = stated_pose();
        if (type.ends_with("ray") || type.ends_with("lidar")) {
            write_ranger(find("lidar") != nullptr ? "lidar/" : "ray/", pose, sensor);
        } else if (type == "sonar") {
            const double reach = number("sonar/max", 1);
            sensor.text("type", "sonar").numbers("range", {number("sonar/min", 0), reach});
            sensor.number("cone", 2 * std::atan2(number("sonar/radius", 0.5), reach));
            pose.rotation *= rotation_from(0, pi / 2);  // Gazebo's looks along -z
        } else if (type == "imu") {
            sensor.text("type", "imu");
            sensor.number("gyro_sigma", number("imu/angular_velocity/z/noise/stddev", 0));
            sensor.number("accel_sigma", number("imu/linear_acceleration/x/noise/stddev", 0));
        } else if (type == "gps" || type == "navsat") {
            sensor.text("type", "gps");
        } else {
            return std::nullopt;
        }
        constexpr double fastest = 100;  // Hz, the most at the default physics step
        if (const double rate = number("update_rate", 0); rate > 0) sensor.number("rate", std::min(rate, fastest));
        return sensor.pose(pose);
    }

private:
    const XMLElement* find(const std::string& path) const {
        std::vector<std::string> steps;
        boost::split(steps, path, boost::is_any_of("/"));
        const XMLElement* found = &element_;
        for (const std::string& step : steps) {
            if (found != nullptr) found = found->FirstChildElement(step.c_str());
        }
        return found;
    }

    std::string text(const std::string& path) const {
        const XMLElement* found = find(path);
        return found != nullptr && found->GetText() != nullptr ? fill_in_substitutions(found->GetText()) : "";
    }

    std::vector<double> numbers(const std::string& path) const {
        return text(path).empty() ? std::vector<double>()
                                  : read_xml_numbers(text(path), path, xml_.location_of(*find(path)));
    }

    double number(const std::string& path, double fallback) const {
        const std::vector<double> given = numbers(path);
        return given.empty() ? fallback : given.front();
    }

    Pose stated_pose() const {
        std::vector<double> n = numbers("pose");
        n.resize(6);
        return {{n[0], n[1], n[2]}, rotation_from(n[5], n[4], n[3])};
    }

    /// Gazebo casts rays for sonars and infrared rangers too, and only their plugin tells them from a laser.
    void write_ranger(const std::string& section, Pose& pose, MappingWriter& sensor) const {
        const double from = number(section + "scan/horizontal/min_angle", 0);
        const double to = number(section + "scan/horizontal/max_angle", 0);
        pose.rotation *= rotation_from((from + to) / 2);
        const std::string radiation = text("plugin/radiation") + text("plugin/radiation_type");
        if (boost::icontains(radiation, "ultrasound")) {
            sensor.text("type", "sonar");
            if (to != from) sensor.number("cone", std::abs(to - from));
        } else if (boost::icontains(radiation, "infrared")) {
            sensor.text("type", "infrared");
        } else {
            sensor.text("type", "laser").number("fov", std::min(std::abs(to - from), 2 * pi));
            sensor.number("beams", number(section + "scan/horizontal/samples", 640));
        }
        if (find(section + "range/max") != nullptr) {
            sensor.numbers("range", {number(section + "range/min", 0), number(section + "range/max", 0)});
        }

        sensor.number("sigma", number(section + "noise/stddev", 0));
    }

    const UrdfXml& xml_;
    const XMLElement& element_;
};

}  // namespace

void write_urdf_sensors(const UrdfXml& xml, const std::vector<UrdfLink>& links, MappingWriter& robot,
                        AssetCache& assets) {
    std::multiset<std::string> names;
    for (const auto* block = xml.robot().FirstChildElement("gazebo"); block != nullptr;
         block = block->NextSiblingElement("gazebo")) {
        const std::string link = block->Attribute("reference") != nullptr ? block->Attribute("reference") : "";
        if (std::ranges::count(links, link, &UrdfLink::name) == 0) continue;
        for (const auto* element = block->FirstChildElement("sensor"); element != nullptr;
             element = element->NextSiblingElement("sensor")) {
            std::optional<MappingWriter> sensor = GazeboSensor(xml, *element).translate();
            if (!sensor) {
                const char* type = element->Attribute("type");
                assets.warn(xml.location_of(*element).annotate(
                    fmt::format("a sensor of the type '{}' is left out", type != nullptr ? type : "")));
                continue;
            }
            const std::size_t earlier = names.count(link);
            names.insert(link);
            robot.item(
                "sensors",
                sensor->name("name", earlier == 0 ? link : fmt::format("{}_{}", link, earlier)).name("link", link));
        }
    }
}

}  // namespace simrob::host
