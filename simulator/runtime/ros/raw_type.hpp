// A type for Cyclone DDS whose samples are messages that are already encoded, each a std::string.
// So io/ros defines each message once, for DDS and for bags.
#pragma once

#include <string>

struct ddsi_sertype;  // NOLINT(readability-identifier-naming): Cyclone's name

namespace simrob::host::ros {

/// dds_create_topic_sertype takes it over, if that succeeds.
ddsi_sertype* make_raw_type(const std::string& name);
void free_raw_type(ddsi_sertype* type);

}  // namespace simrob::host::ros
