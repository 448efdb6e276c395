#include "cli/file_kind.hpp"

#include <algorithm>

#include "control/worker_process.hpp"
#include "formats/urdf_file.hpp"
#include "formats/yaml.hpp"

namespace simrob {

FileKind kind_of(const Value& name, Library& library, int depth) {
    std::vector<std::string> bundled;
    for (const FileKind kind :
         {FileKind::scenario, FileKind::robot, FileKind::preset, FileKind::controller, FileKind::study}) {
        const std::vector<std::string> names = library.bundled_names(kind);
        if (std::ranges::count(names, lower_case(name.text)) > 0) return kind;
        bundled.insert(bundled.end(), names.begin(), names.end());
    }
    if (name.text.find_first_of("/.") == std::string::npos && !library.files().exists(name.as_path())) {
        name.fail(unknown_name("name", name.text, bundled));
    }
    if (name.as_path().extension() == ".so" || is_python_file(name.as_path())) return FileKind::controller;
    if (is_urdf_file(name.as_path())) return FileKind::robot;
    const Value document =
        parse_yaml(library.files().read(name.as_path(), name.location), Location::in_file(name.as_path()));
    if (document.find("robots") != nullptr) return FileKind::scenario;
    if (document.find("objectives") != nullptr) return FileKind::study;
    for (const char* key : {"drive", "links", "sensors", "urdf"}) {
        if (document.find(key) != nullptr) return FileKind::robot;
    }
    if (document.find("type") != nullptr) return FileKind::preset;
    const Value* parent = document.find("extends");
    constexpr int longest_chain = 32;  // a cycle is reported when the file is loaded
    return parent != nullptr && depth < longest_chain ? kind_of(*parent, library, depth + 1) : FileKind::scenario;
}

}  // namespace simrob
