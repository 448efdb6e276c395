// Finds files by path or bundled name, and keeps the meshes that episodes share.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "formats/mesh_file.hpp"
#include "model/value.hpp"

namespace simrob {

/// The folders of what ships with the program.
struct Bundle {
    std::filesystem::path worlds;
    std::filesystem::path robots;
    std::filesystem::path plugins;

    /// `prefix` is the folder that holds bin/simrob.
    static Bundle under(const std::filesystem::path& prefix);
};

enum class FileKind { scenario, robot, controller };

class Library {
public:
    using Chain = std::vector<std::filesystem::path>;  ///< the files that led here by `extends`

    /// `files` must outlive the library.
    Library(FileSource& files, Bundle bundle) : files_(files), bundle_(std::move(bundle)) {}

    FileSource& files() { return files_; }

    /// A bare name, with no folder or extension, is a bundled one; anything else is a path.
    std::filesystem::path locate(const Value& name, FileKind kind) const;
    std::vector<std::string> bundled_names(FileKind kind) const;

    /// A scenario or robot file, laid over all that it `extends`.
    Value read_document(const Value& name, FileKind kind, Chain chain = {});
    /// The same for a mapping that is already in memory.
    Value resolve_extends(Value document, FileKind kind, Chain chain = {});

    /// The mesh at a path, or the bundled one with that file name. Each is loaded once.
    std::shared_ptr<const Mesh> mesh(const Value& name, std::optional<UpAxis> up);

    /// The warnings since the last call.
    std::vector<std::string> take_warnings();

private:
    const std::filesystem::path& folder_of(FileKind kind) const;

    FileSource& files_;
    Bundle bundle_;
    std::map<std::pair<std::filesystem::path, std::optional<UpAxis>>, std::shared_ptr<const Mesh>> meshes_;
    std::vector<std::string> warnings_;
};

}  // namespace simrob
