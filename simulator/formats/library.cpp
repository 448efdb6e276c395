#include "formats/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/merge.hpp"
#include "formats/yaml.hpp"
#include "model/units.hpp"

namespace simrob {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;

const char* noun_for(FileKind kind) {
    return kind == FileKind::scenario ? "scenario" : kind == FileKind::robot ? "robot" : "controller";
}

std::string extension_for(FileKind kind) {
    return kind == FileKind::controller ? ".so" : ".yaml";
}

void check_version(const Value& version) {
    if (version.is_null() || rule::number.at_least(1).read_whole(version) <= format_version) return;
    version.fail(fmt::format("this file needs format {}, and this SimRob reads up to {}; update SimRob", version.text,
                             format_version));
}

}  // namespace

Bundle Bundle::under(const fs::path& prefix) {
    return {prefix / "share/simrob/worlds", prefix / "share/simrob/robots", prefix / "lib/simrob/plugins"};
}

const fs::path& Library::folder_of(FileKind kind) const {
    return kind == FileKind::scenario ? bundle_.worlds : kind == FileKind::robot ? bundle_.robots : bundle_.plugins;
}

std::vector<std::string> Library::bundled_names(FileKind kind) const {
    std::vector<std::string> names;
    for (const fs::path file : files_.list(folder_of(kind))) {
        if (file.extension() == extension_for(kind)) names.push_back(file.stem().string());
    }
    return names;
}

fs::path Library::locate(const Value& name, FileKind kind) const {
    if (name.as_text().find_first_of("/\\.") != std::string::npos) return name.as_path();
    fs::path bundled = folder_of(kind) / (name.text + extension_for(kind));
    if (files_.exists(bundled)) return bundled;
    if (files_.exists(name.as_path())) return name.as_path();
    name.fail(fmt::format("{}. For a file of your own, give its path, as in ./{}{}",
                          unknown_name(noun_for(kind), name.text, bundled_names(kind)), name.text,
                          extension_for(kind)));
}

Value Library::read_document(const Value& name, FileKind kind, Chain chain) {
    const fs::path path = locate(name, kind);
    if (is_mesh_file(path)) {
        name.fail(fmt::format("'{0}' is a mesh, not a {1}; write a {1} file that names it under `mesh`", name.text,
                              noun_for(kind)));
    }
    constexpr std::size_t longest_chain = 32;  // also ends cycles through symbolic links
    if (std::ranges::count(chain, path.lexically_normal()) > 0 || chain.size() == longest_chain) {
        name.fail(fmt::format("'{}' extends itself, in a cycle; remove one `extends`", path.string()));
    }
    Value document = parse_yaml(files_.read(path, name.location), Location::in_file(path));
    if (!document.is_map()) {
        document.fail_expecting(fmt::format("a {} file of `key: value` lines", noun_for(kind)));
    }
    chain.push_back(path.lexically_normal());
    return resolve_extends(std::move(document), kind, std::move(chain));
}

Value Library::resolve_extends(Value document, FileKind kind, Chain chain) {
    check_version(document.take("version"));
    if (document.find("extends") == nullptr) return document;
    Value base = read_document(document.take("extends"), kind, std::move(chain));
    name_robots(base);
    merge(base, document);
    return base;
}

std::shared_ptr<const Mesh> Library::mesh(const Value& name, std::optional<UpAxis> up) {
    fs::path path = name.as_path();
    for (const fs::path& folder : {bundle_.worlds, bundle_.robots}) {
        const fs::path bundled = folder / "meshes" / name.text;
        if (!files_.exists(path) && files_.exists(bundled)) path = bundled;
    }
    auto& mesh = meshes_[{path.lexically_normal(), up}];
    if (!mesh) mesh = std::make_shared<const Mesh>(load_mesh(files_, path, up, name.location, warnings_));
    return mesh;
}

std::vector<std::string> Library::take_warnings() {
    return std::exchange(warnings_, {});
}

}  // namespace simrob
