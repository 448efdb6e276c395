// The world and the robots as a guest gets them, once: a recording's description, with its meshes and textures.
#pragma once

#include "io/files/file_source.hpp"
#include "io/recording/recording.hpp"

namespace simrob::host::share {

/// Leaves out the host's paths, command line, seed and controllers. Textures are read through `files`.
std::string encode_world(const RunDescription& run, FileSource& files);

/// The result names no file. Throws DatabaseError.
RunDescription decode_world(std::string_view payload);

}  // namespace simrob::host::share
