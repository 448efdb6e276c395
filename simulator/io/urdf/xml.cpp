#include "io/urdf/xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>

#include "io/files/text.hpp"

namespace simrob::host {
namespace {

using tinyxml2::XMLElement;

constexpr std::size_t largest_urdf = 8U << 20U;
constexpr std::size_t most_links = 2000;

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    boost::split(words, text, boost::is_any_of(" \t\r\n"));
    std::erase(words, "");
    return words;
}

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

}  // namespace

std::string fill_in_substitutions(std::string text) {
    for (std::size_t start = text.find("$("); start != std::string::npos; start = text.find("$(", start)) {
        const std::size_t end = text.find(')', start);
        if (end == std::string::npos) break;
        const std::vector<std::string> words = words_of(std::string_view(text).substr(start + 2, end - start - 2));
        if (words.size() >= 2 && words[0] == "optenv") {
            text.replace(start, end + 1 - start, fmt::format("{}", fmt::join(words.begin() + 2, words.end(), " ")));
        } else if (words.size() == 2 && words[0] == "find") {
            text = "package://" + words[1] + text.substr(end + 1);
            start = 0;
        } else {
            break;
        }
    }
    return text;
}

std::vector<double> read_xml_numbers(std::string_view text, std::string_view what, const Location& location) {
    std::vector<double> numbers;
    for (const std::string& word : words_of(text)) {
        double number = 0;
        const char* const end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
        if (parsed.ptr != end || parsed.ec != std::errc() || !std::isfinite(number)) {
            const bool has_comma = word.find(',') != std::string::npos;
            throw InputError(
                location, fmt::format("{}: '{:.40}' {}", what, word,
                                      has_comma ? "has a comma; write decimals with a point, and spaces between numbers"
                                                : "is not a finite number; write one in SI units, without the unit"));
        }
        numbers.push_back(number);
    }
    return numbers;
}

UrdfXml::UrdfXml(std::string bytes, Location file) : file_(std::move(file)) {
    if (bytes.size() > largest_urdf) throw InputError(file_, "this is larger than the limit of 8 MiB for a URDF");
    const std::string text = decode_text(std::move(bytes));
    if (document_.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS || document_.RootElement() == nullptr) {
        file_.line = document_.ErrorLineNum();
        throw InputError(file_, fmt::format("not valid XML ({}); check the tags and quotes from here on, and that the "
                                            "file is whole",
                                            document_.ErrorName()));
    }
    XMLElement& root = *document_.RootElement();
    if (std::string_view(root.Name()) != "robot") {
        throw InputError(location_of(root), fmt::format("expected <robot>, found <{}>; give a URDF file", root.Name()));
    }
    if (root.Attribute("name") == nullptr) root.SetAttribute("name", "robot");

    for (XMLElement* child = root.FirstChildElement(); child != nullptr; child = child->NextSiblingElement()) {
        const std::string_view tag = child->Name();
        prepare(*child, tag == "link" || tag == "joint" || tag == "material");
        const char* name = child->Attribute("name");
        if (name != nullptr && tag == "link") link_lines_[name] = child->GetLineNum();
        if (name != nullptr && tag == "joint") joint_lines_[name] = child->GetLineNum();
    }
    if (std::max(link_lines_.size(), joint_lines_.size()) > most_links) {
        throw InputError(file_, fmt::format("it has more than the limit of {} links; merge some", most_links));
    }
}

void UrdfXml::refuse_xacro(const XMLElement& element, std::string_view leftover) const {
    throw InputError(location_of(element),
                     fmt::format("this file needs xacro ('{:.60}'). Expand it first, with: xacro '{}' > robot.urdf "
                                 "(xacro comes with ROS, or from `pip install xacro`)",
                                 leftover, *file_.source));
}

void UrdfXml::prepare(XMLElement& element, bool is_read) {
    if (std::string_view(element.Name()).starts_with("xacro:")) refuse_xacro(element, element.Name());
    for (const auto* attribute = element.FirstAttribute(); is_read && attribute != nullptr;
         attribute = attribute->Next()) {
        std::string value = fill_in_substitutions(attribute->Value());
        if (boost::contains(value, "${") || boost::contains(value, "$(")) refuse_xacro(element, value);
        if (const std::size_t count = numbers_in(element.Name(), attribute->Name()); count > 0) {
            const std::vector<double> numbers = read_xml_numbers(value, attribute->Name(), location_of(element));
            if (numbers.size() != count) {
                throw InputError(location_of(element),
                                 fmt::format("{}: expected {} number{}, found '{:.60}'", attribute->Name(), count,
                                             count > 1 ? "s" : "", value));
            }
            const auto is_degrees = [](double angle) { return std::abs(angle) >= 15 && angle == std::round(angle); };
            if (std::string_view(attribute->Name()) == "rpy" && std::ranges::any_of(numbers, is_degrees)) {
                throw InputError(
                    location_of(element),
                    fmt::format("rpy: '{:.60}' looks like degrees; write radians, such as 1.5708 for 90", value));
            }
            value = fmt::format("{}", fmt::join(numbers, " "));  // urdfdom takes no tabs or line ends between them
        }
        element.SetAttribute(attribute->Name(), value.c_str());
    }
    for (XMLElement* child = element.FirstChildElement(); child != nullptr; child = child->NextSiblingElement()) {
        prepare(*child, is_read);
    }
}

std::string UrdfXml::text() const {
    tinyxml2::XMLPrinter printer;
    robot().Accept(&printer);
    return printer.CStr();
}

Location UrdfXml::location_of(const XMLElement& element) const {
    return {file_.source, element.GetLineNum(), true};
}

Location UrdfXml::location_of_link(const std::string& name) const {
    return {file_.source, link_lines_.at(name), true};
}

Location UrdfXml::location_named_in(const std::string& message) const {
    std::vector<std::string> pieces;
    boost::split(pieces, message, boost::is_any_of("[]'"));
    const bool is_about_joint = boost::icontains(message, "joint");
    for (const auto* lines : {is_about_joint ? &joint_lines_ : &link_lines_, &link_lines_}) {
        for (const std::string& piece : pieces) {
            if (lines->contains(piece)) return {file_.source, lines->at(piece), true};
        }
    }
    return file_;
}

}  // namespace simrob::host
