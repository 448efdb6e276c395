// A URDF file as XML. urdfdom knows no line numbers and passes over some bad numbers, so the text is checked here
// first.
#pragma once

#include <tinyxml2.h>

#include <map>
#include <string>

#include "core/model/errors.hpp"

namespace simrob::host {

class UrdfXml {
public:
    /// Fills in leftover `$(optenv ...)` and `$(find ...)`, and refuses a file that still needs xacro.
    UrdfXml(std::string bytes, Location file);

    const tinyxml2::XMLElement& robot() const { return *document_.RootElement(); }
    std::string text() const;

    Location location_of(const tinyxml2::XMLElement& element) const;
    Location location_of_link(const std::string& name) const;
    /// Of the first link or joint that a message names in [brackets] or 'quotes'; otherwise of the file.
    Location location_named_in(const std::string& message) const;

private:
    void prepare(tinyxml2::XMLElement& element, bool is_read);
    [[noreturn]] void refuse_xacro(const tinyxml2::XMLElement& element, std::string_view leftover) const;

    Location file_;
    tinyxml2::XMLDocument document_;
    std::map<std::string, int> link_lines_;
    std::map<std::string, int> joint_lines_;
};

/// `$(optenv NAME default)` takes its default, so that a file gives the same robot everywhere.
/// `$(find NAME)` becomes package://NAME.
std::string fill_in_substitutions(std::string text);

/// The numbers in an attribute or an element's text. `what` names it in errors.
std::vector<double> read_xml_numbers(std::string_view text, std::string_view what, const Location& location);

}  // namespace simrob::host
