// A file's name as a study wrote it, for use on a command line or in another file.
#pragma once

#include "io/scenario/asset_cache.hpp"

namespace simrob::host::search {

/// A bundled name stays as it is, and a path becomes absolute. Fails if there is no such bundled file.
inline std::string portable_name(const Value& name, FileKind kind, const AssetCache& assets) {
    const std::filesystem::path path = assets.locate(name, kind);
    return path == name.as_path() ? absolute(path).lexically_normal().string() : name.text;
}

}  // namespace simrob::host::search
