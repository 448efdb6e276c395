// urdfdom knows no line numbers, passes over some bad numbers, and after a slip drops the rest of a link. So the text
// is checked and tidied first.
#pragma once

#include <map>

#include "io/scenario/asset_cache.hpp"
#include "io/urdf/xml.hpp"

namespace simrob::host {

struct UrdfLines {
    Location file;
    std::map<std::string, Location> links;
    std::map<std::string, Location> joints;

    Location of_link(const std::string& name) const { return links.contains(name) ? links.at(name) : file; }
    /// Of the first link or joint that a message names in [brackets] or 'quotes'; otherwise of the file.
    Location named_in(const std::string& message) const;
};

/// Fills in what ROS lets a file leave out.
UrdfLines tidy_urdf(XmlFile& xml, AssetCache& assets);

}  // namespace simrob::host
