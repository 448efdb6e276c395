#include "tools/inspect/file_kind.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "io/files/plugin_file.hpp"
#include "io/scenario/bare_world.hpp"
#include "io/scenario/document_kind.hpp"
#include "io/sdf/sdf_world.hpp"
#include "io/urdf/model_file.hpp"
#include "runtime/control/worker_process.hpp"

namespace simrob::host {
namespace {

constexpr std::array<std::pair<FileKind, InputKind>, 5> bundled_kinds{{{FileKind::scenario, InputKind::scenario},
                                                                       {FileKind::robot, InputKind::robot},
                                                                       {FileKind::preset, InputKind::preset},
                                                                       {FileKind::controller, InputKind::controller},
                                                                       {FileKind::study, InputKind::study}}};

InputKind kind_by_content(const Value& name, AssetCache& assets) {
    const DocumentKind kind = document_kind(name, assets);
    if (kind == DocumentKind::scenario) return InputKind::scenario;
    if (kind == DocumentKind::robot) return InputKind::robot;
    if (kind == DocumentKind::preset) return InputKind::preset;
    if (kind == DocumentKind::study) return InputKind::study;
    if (kind == DocumentKind::map) return InputKind::map;
    refuse_document(name, kind, "a file for this command");
}

}  // namespace

InputKind kind_of(const Value& name, AssetCache& assets) {
    const std::optional<FileKind> bundled = bundled_kind(name, assets);
    for (const auto& [file_kind, input_kind] : bundled_kinds) {
        if (bundled == file_kind) return input_kind;
    }
    const std::filesystem::path path = name.as_path();
    if (name.text.find_first_of("/.") == std::string::npos && !assets.files().exists(path)) {
        std::vector<std::string> known;
        for (const auto& kinds : bundled_kinds) {
            std::ranges::move(assets.bundled_names(kinds.first), std::back_inserter(known));
        }
        name.fail(unknown_name("name", name.text, known));
    }
    if (const std::optional<WorldFile> world = world_file_kind(name))
        return *world == WorldFile::mesh ? InputKind::mesh : InputKind::map;
    if (is_plugin_file(path) || is_python_file(path)) return InputKind::controller;
    if (holds_sdf_objects(name, assets)) return InputKind::world;
    return is_model_file(path) ? InputKind::robot : kind_by_content(name, assets);
}

}  // namespace simrob::host
