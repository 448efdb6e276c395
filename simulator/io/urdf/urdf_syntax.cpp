#include "io/urdf/urdf_syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>

#include "io/urdf/links.hpp"

namespace simrob::host {
namespace {

using tinyxml2::XMLElement;

/// How many numbers an attribute holds; 0 if it is not one that is read as numbers.
std::size_t numbers_in(std::string_view element, std::string_view attribute) {
    constexpr std::array singles{"radius", "length", "lower", "upper", "effort", "velocity"};
    const auto is_one_of = [](std::string_view name, const auto& names) { return std::ranges::count(names, name) > 0; };
    if (is_one_of(attribute, std::array{"xyz", "rpy", "size", "scale"})) return 3;
    if (attribute == "rgba") return 4;
    const bool is_single = is_one_of(attribute, singles) || (element == "mass" && attribute == "value") ||
                           (element == "inertia" && attribute.starts_with('i'));
    return is_single ? 1 : 0;
}

void default_to(XMLElement& element, std::initializer_list<const char*> attributes, const char* value) {
    for (const char* attribute : attributes) {
        if (element.Attribute(attribute) == nullptr) element.SetAttribute(attribute, value);
    }
}

XMLElement& child_or_new(XMLElement& element, const char* tag) {
    XMLElement* child = element.FirstChildElement(tag);
    return child != nullptr ? *child : *element.InsertNewChildElement(tag);
}

class UrdfTidier {
public:
    UrdfTidier(XmlFile& xml, AssetCache& assets) : xml_(xml), assets_(assets) {}

    void tidy(XMLElement& element) {
        std::vector<std::string> blank;
        for (const auto* attribute = element.FirstAttribute(); attribute != nullptr; attribute = attribute->Next()) {
            std::string value = fill_in_substitutions(attribute->Value());
            if (numbers_in(element.Name(), attribute->Name()) > 0) {
                value = checked_numbers(value, element, attribute->Name());
                if (value.empty()) blank.emplace_back(attribute->Name());
            }
            element.SetAttribute(attribute->Name(), value.c_str());
        }
        for (const std::string& name : blank) {
            element.DeleteAttribute(name.c_str());
        }
        for (XMLElement* child = element.FirstChildElement(); child != nullptr;) {
            XMLElement* const next = child->NextSiblingElement();
            tidy(*child);
            if (is_hollow(*child)) element.DeleteChild(child);
            child = next;
        }
        complete(element);
    }

private:
    /// urdfdom takes no tabs or line ends between them.
    std::string checked_numbers(const std::string& value, const XMLElement& element, std::string_view name) const {
        const Location location = xml_.location_of(element);
        const std::size_t count = numbers_in(element.Name(), name);
        std::vector<double> numbers = read_xml_numbers(value, name, location);
        if (name == "scale" && numbers.size() == 1) numbers.assign(3, double{numbers.front()});
        if (name == "scale" && numbers.size() > 3) numbers.resize(3);
        if (name == "rgba") {
            numbers.resize(4, 1);
            const double full = std::ranges::max(numbers) > 2 ? 255 : 1;
            std::ranges::transform(numbers, numbers.begin(), [&](double n) { return std::clamp(n / full, 0.0, 1.0); });
        }
        if (!numbers.empty() && numbers.size() != count) {
            throw InputError(location, fmt::format("{}: expected {} number{}, found '{:.60}'", name, count,
                                                   count > 1 ? "s" : "", value));
        }
        const auto is_degrees = [](double angle) { return std::abs(angle) >= 15 && angle == std::round(angle); };
        if (name == "rpy" && std::ranges::any_of(numbers, is_degrees)) {
            assets_.warn(location.annotate(fmt::format(
                "rpy: '{:.60}' looks like degrees, and is read as radians, as in ROS; write 1.5708 for 90", value)));
        }
        return fmt::format("{}", fmt::join(numbers, " "));
    }

    static bool is_hollow(const XMLElement& element) {
        const std::string_view tag = element.Name();
        if (tag == "visual" || tag == "collision") {
            const XMLElement* geometry = element.FirstChildElement("geometry");
            const XMLElement* shape = geometry != nullptr ? geometry->FirstChildElement() : nullptr;
            return shape == nullptr || shape->Attribute("filename", "") != nullptr;
        }
        return (tag == "dynamics" || tag == "color" || tag == "axis") && element.FirstAttribute() == nullptr;
    }

    void complete(XMLElement& element) {
        const std::string_view tag = element.Name();
        if (tag == "inertial") {
            default_to(child_or_new(element, "mass"), {"value"}, "0");
            default_to(child_or_new(element, "inertia"), {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"}, "0");
        } else if (tag == "limit") {
            default_to(element, {"effort", "velocity"}, "0");
        } else if (tag == "dynamics" && element.FirstAttribute() != nullptr) {
            default_to(element, {"damping"}, "0");
        } else if (tag == "material") {
            // urdfdom gives all materials of one name the first one's colour, and that includes the name "".
            if (element.Attribute("name") == nullptr || element.Attribute("name", "") != nullptr)
                element.SetAttribute("name", fmt::format("unnamed {}", ++unnamed_).c_str());
        } else if (tag == "capsule") {
            element.SetName("cylinder");
            element.SetAttribute("length", element.DoubleAttribute("length") + 2 * element.DoubleAttribute("radius"));
            assets_.omit(xml_.location_of(element), "the round ends of a capsule, which is treated as a cylinder");
        }
    }

    XmlFile& xml_;
    AssetCache& assets_;
    int unnamed_ = 0;
};

}  // namespace

UrdfLines tidy_urdf(XmlFile& xml, AssetCache& assets) {
    XMLElement& root = xml.root_to_edit();
    default_to(root, {"name"}, "robot");
    root.DeleteAttribute("version");
    UrdfLines lines{xml.location()};
    UrdfTidier tidier(xml, assets);
    std::set<std::string> materials;
    for (XMLElement *child = root.FirstChildElement(), *next = nullptr; child != nullptr; child = next) {
        next = child->NextSiblingElement();
        const std::string tag = child->Name();
        if (tag == "link" || tag == "joint" || tag == "material") tidier.tidy(*child);
        const std::string name = XmlNode(xml, child).attribute("name");
        if (tag == "link") lines.links[name] = xml.location_of(*child);
        if (tag == "joint") lines.joints[name] = xml.location_of(*child);
        if (tag.starts_with("xacro:"))
            assets.omit(xml.location_of(*child), fmt::format("<{}>, which is no element of URDF", tag));
        const bool has_colour = child->FirstChildElement("color") != nullptr;
        if (tag == "material" && (!has_colour || !materials.insert(name).second)) root.DeleteChild(child);
    }
    if (lines.links.empty()) {
        throw InputError(xml.location(), "it has no <link>. If it only defines macros, open the file that includes it");
    }
    if (std::max(lines.links.size(), lines.joints.size()) > most_urdf_links)
        throw InputError(xml.location(),
                         fmt::format("it has more than the limit of {} links; merge some", most_urdf_links));
    return lines;
}

Location UrdfLines::named_in(const std::string& message) const {
    std::vector<std::string> pieces;
    boost::split(pieces, message, boost::is_any_of("[]'"));
    for (const auto* lines : {boost::icontains(message, "joint") ? &joints : &links, &links}) {
        for (const std::string& piece : pieces) {
            if (lines->contains(piece)) return lines->at(piece);
        }
    }
    return file;
}

}  // namespace simrob::host
