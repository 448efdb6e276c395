// The XML of URDF and SDF files, with each element's place for messages.
#pragma once

#include <tinyxml2.h>

#include <string>
#include <vector>

#include "core/model/errors.hpp"
#include "core/model/math.hpp"

namespace simrob::host {

class XmlFile;

/// An element, or none. A `path` is tags with slashes between them. It lasts as long as its file.
class XmlNode {
public:
    XmlNode() = default;
    XmlNode(const XmlFile& file, const tinyxml2::XMLElement* element) : file_(&file), element_(element) {}

    explicit operator bool() const { return element_ != nullptr; }
    const tinyxml2::XMLElement& element() const { return *element_; }
    Location location() const;
    [[noreturn]] void fail(std::string_view message) const;

    // These give nothing, or the fallback, for what is absent.
    std::string tag() const;
    std::string attribute(const char* name) const;
    XmlNode operator[](std::string_view path) const;
    std::vector<XmlNode> children(const char* tag = nullptr) const;
    /// Without blanks around it, and with substitutions filled in.
    std::string text() const;
    std::vector<double> numbers() const;
    double number(double fallback) const;
    bool flag(bool fallback) const;
    /// Three numbers, or one for all three.
    Vec3 vector(const Vec3& fallback) const;
    /// Of an SDF <pose>: in radians, in degrees or as a quaternion.
    Pose pose() const;

private:
    const XmlFile* file_ = nullptr;
    const tinyxml2::XMLElement* element_ = nullptr;
};

class XmlFile {
public:
    /// `has_lines` is false for text that a program has made from the file.
    XmlFile(std::string bytes, Location file, bool has_lines = true);

    XmlNode root() const { return {*this, document_.RootElement()}; }
    tinyxml2::XMLElement& root_to_edit() { return *document_.RootElement(); }
    std::string text() const;
    const Location& location() const { return file_; }
    Location location_of(const tinyxml2::XMLElement& element) const;

private:
    Location file_;
    bool has_lines_;
    tinyxml2::XMLDocument document_;
};

/// `$(optenv NAME default)` takes its default, so that a file gives the same robot everywhere.
/// `$(find NAME)` becomes package://NAME.
std::string fill_in_substitutions(std::string text);

/// The numbers in an attribute or an element's text. `what` names it in errors.
std::vector<double> read_xml_numbers(std::string_view text, std::string_view what, const Location& location);

}  // namespace simrob::host
