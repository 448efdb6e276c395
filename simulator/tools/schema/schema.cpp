#include "tools/schema/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/meshes/mesh_file.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/yaml/yaml.hpp"
#include "tools/schema/explorer.hpp"
#include "tools/schema/schema_writer.hpp"

namespace simrob::host {
namespace {

/// In the order of their names.
std::vector<Value> read_examples(const SchemaRequest& request, FileSource& files) {
    const std::filesystem::path folder = request.prefix / "share/simrob/schema/examples";
    std::vector<Value> examples;
    for (const std::string& name : files.list(folder)) {
        if (!name.ends_with(".yaml")) continue;
        Value& example =
            examples.emplace_back(parse_yaml(files.read(folder / name, {}), Location::in_file(folder / name)));
        if (!request.kind_libraries.empty())
            example.put(Value::empty(Value::Kind::list, example.location, "kinds")).children = request.kind_libraries;
    }
    if (examples.empty())
        throw SystemError(fmt::format("the examples in '{}' are missing; install SimRob again", folder.string()));
    return examples;
}

SchemaNotes collect_notes(const SchemaRequest& request, AssetCache& assets) {
    SchemaNotes notes{{assets.files(), request.prefix / "share/doc/simrob/docs"}, built_in_kinds()};
    for (const Value& library : request.kind_libraries) {
        add_kinds(notes.kinds, assets.kinds(library));
    }
    notes.bundled = {{"scenario", assets.bundled_names(FileKind::scenario)},
                     {"robot", assets.bundled_names(FileKind::robot)},
                     {"preset", assets.bundled_names(FileKind::preset)},
                     {"controller", assets.bundled_names(FileKind::controller)}};
    for (const std::filesystem::path& folder : {assets.bundle().worlds, assets.bundle().robots}) {
        for (const std::string& name : assets.files().list(folder / "meshes")) {
            if (is_mesh_file(name)) notes.bundled["mesh"].push_back(name);
        }
    }
    for (const std::string& name : notes.bundled["preset"]) {
        const Value preset = assets.read_document(Value::scalar(name, {}), FileKind::preset);
        if (const Value* type = preset.find("type")) notes.presets[type->text].push_back(name);
    }
    return notes;
}

std::string with_a_line_for_each_definition(const Json& head, const Json& definitions) {
    const auto member = [](const auto& item) {
        return Json(item.key()).dump() + ": " + item.value().dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    const auto members = [&](const Json& object) {
        std::vector<std::string> lines;
        for (const auto& item : object.items()) {
            lines.push_back(member(item));
        }
        return fmt::format("{}", fmt::join(lines, ",\n"));
    };
    return fmt::format("{{\n{},\n\"definitions\": {{\n{}\n}}\n}}\n", members(head), members(definitions));
}

}  // namespace

std::string make_schema(const SchemaRequest& request, AssetCache& assets) {
    const SchemaNotes notes = collect_notes(request, assets);
    Formats formats;
    explore_formats(read_examples(request, assets.files()), assets, formats);

    const std::string name = request.is_for_robots ? "robot" : "scenario";
    const auto [root, definitions] =
        write_schema(name, *(request.is_for_robots ? formats.robot : formats.scenario).mapping, notes);
    Json head{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"$comment", fmt::format("Written by `simrob schema {}`. Do not edit it.", name)},
              {"type", {"object", "null"}}};
    if (request.kind_libraries.empty()) {
        // A file that names libraries of kinds has types and tasks that this schema cannot know.
        const Json has_kinds{{"type", "object"}, {"required", {"kinds"}}};
        const Json robots{{"type", "array"}, {"contains", has_kinds}};
        const Json robot_has_kinds{{"required", {"robots"}}, {"properties", {{"robots", robots}}}};
        head["if"] = {{"anyOf", {has_kinds, robot_has_kinds}}};
        head["else"] = root;
    } else {
        head["allOf"] = Json::array({root});
    }
    return with_a_line_for_each_definition(head, definitions);
}

}  // namespace simrob::host
