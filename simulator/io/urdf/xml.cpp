#include "io/urdf/xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>

#include "core/model/letter_case.hpp"
#include "io/files/text.hpp"

namespace simrob::host {
namespace {

using tinyxml2::XMLElement;

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    boost::split(words, text, boost::is_any_of(" \t\r\n"));
    std::erase(words, "");
    return words;
}

/// tinyxml2 takes `<?xml` only at the very start, and ROS anywhere. The lines stay where they are.
void blank_declarations(std::string& text) {
    for (std::size_t start = text.find("<?"); start != std::string::npos; start = text.find("<?", start)) {
        const std::size_t end = text.find('>', start);
        if (end == std::string::npos) return;
        for (; start <= end; ++start) {
            if (text[start] != '\n') text[start] = ' ';
        }
    }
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
    for (std::string word : words_of(text)) {
        if (word.size() > 1 && word.ends_with(',')) word.pop_back();  // "1, 2" can mean only one thing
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

XmlFile::XmlFile(std::string bytes, Location file, bool has_lines) : file_(std::move(file)), has_lines_(has_lines) {
    constexpr std::size_t largest_file = 32U << 20U;
    if (bytes.size() > largest_file) throw InputError(file_, "this is larger than the limit of 32 MiB; split it up");
    std::string text = decode_text(std::move(bytes));
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    blank_declarations(text);
    const tinyxml2::XMLError error = document_.Parse(text.data(), text.size());
    if (error == tinyxml2::XML_SUCCESS && document_.RootElement() != nullptr) return;
    file_.line = has_lines ? document_.ErrorLineNum() : 0;
    if (error == tinyxml2::XML_ERROR_EMPTY_DOCUMENT) throw InputError(file_, "it is empty; save or copy it again");
    if (error == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED)
        throw InputError(file_, "its elements are nested too deeply; close them, or flatten its models");
    throw InputError(
        file_, fmt::format("not valid XML ({}); check the tags and quotes from here on, and that the file is complete",
                           document_.ErrorName()));
}

std::string XmlFile::text() const {
    tinyxml2::XMLPrinter printer;
    document_.RootElement()->Accept(&printer);
    return printer.CStr();
}

Location XmlFile::location_of(const XMLElement& element) const {
    return {file_.source, has_lines_ ? element.GetLineNum() : 0, true};
}

Location XmlNode::location() const {
    return element_ != nullptr ? file_->location_of(*element_) : file_ != nullptr ? file_->location() : Location();
}

void XmlNode::fail(std::string_view message) const {
    throw InputError(location(), fmt::format("<{}>: {}", tag(), message));
}

std::string XmlNode::tag() const {
    return element_ != nullptr ? element_->Name() : "";
}

std::string XmlNode::attribute(const char* name) const {
    const char* value = element_ != nullptr ? element_->Attribute(name) : nullptr;
    return value != nullptr ? value : "";
}

XmlNode XmlNode::operator[](std::string_view path) const {
    if (element_ == nullptr) return *this;
    const std::size_t slash = path.find('/');
    const XmlNode child(*file_, element_->FirstChildElement(std::string(path.substr(0, slash)).c_str()));
    return slash == std::string_view::npos ? child : child[path.substr(slash + 1)];
}

std::vector<XmlNode> XmlNode::children(const char* tag) const {
    std::vector<XmlNode> found;
    for (const XMLElement* child = element_ != nullptr ? element_->FirstChildElement(tag) : nullptr; child != nullptr;
         child = child->NextSiblingElement(tag)) {
        found.emplace_back(*file_, child);
    }
    return found;
}

std::string XmlNode::text() const {
    std::string text;
    for (const auto* node = element_ != nullptr ? element_->FirstChild() : nullptr; node != nullptr;
         node = node->NextSibling()) {
        if (node->ToText() != nullptr) text += node->Value();
    }
    return fill_in_substitutions(boost::trim_copy(text));
}

std::vector<double> XmlNode::numbers() const {
    return read_xml_numbers(text(), "<" + tag() + ">", location());
}

double XmlNode::number(double fallback) const {
    const std::string word = lower_case(text());
    if (word == "inf" || word == "-inf") return word == "inf" ? infinity : -infinity;
    const std::vector<double> given = numbers();
    return given.empty() ? fallback : given.front();
}

bool XmlNode::flag(bool fallback) const {
    const std::string word = lower_case(text());
    return word.empty() ? fallback : word == "true" || word == "1";
}

Vec3 XmlNode::vector(const Vec3& fallback) const {
    const std::vector<double> given = numbers();
    if (given.empty()) return fallback;
    if (given.size() != 1 && given.size() != 3) fail(fmt::format("expected 3 numbers, found '{:.60}'", text()));
    return given.size() == 1 ? Vec3::Constant(given.front()) : Vec3(given.data());
}

Pose XmlNode::pose() const {
    const std::vector<double> n = numbers();
    if (n.empty()) return {};
    const bool is_quaternion = attribute("rotation_format") == "quat_xyzw";
    if (n.size() < (is_quaternion ? 7U : 6U))
        fail(fmt::format("expected {}, found '{:.60}'", is_quaternion ? "x y z qx qy qz qw" : "x y z roll pitch yaw",
                         text()));
    const Vec3 position(n[0], n[1], n[2]);
    if (is_quaternion) return {position, Eigen::Quaterniond(n[6], n[3], n[4], n[5]).normalized().toRotationMatrix()};
    const std::string in_degrees = lower_case(attribute("degrees"));
    const double unit = in_degrees == "true" || in_degrees == "1" ? degree : 1;
    return {position, rotation_from(n[5] * unit, n[4] * unit, n[3] * unit)};
}

}  // namespace simrob::host
