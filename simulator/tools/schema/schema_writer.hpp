// Writes a format as a JSON Schema of draft 7, with the few extra keywords that VS Code and its YAML extension know.
#pragma once

#include "core/model/kinds.hpp"
#include "io/results/json.hpp"
#include "tools/schema/format.hpp"
#include "tools/schema/manual_tables.hpp"

namespace simrob::host {

/// What a schema says besides the format.
struct SchemaNotes {
    ManualTables manual;
    Kinds kinds = {};                                              ///< for their summaries
    std::map<std::string, std::vector<std::string>> bundled = {};  ///< names, by the noun for them
    std::map<std::string, std::vector<std::string>> presets = {};  ///< the bundled ones, by their `type`
};

struct WrittenSchema {
    Json root;
    Json definitions;  ///< which `root` refers to
};

/// No key is required, since `extends`, a `model` or a `preset` may give it.
WrittenSchema write_schema(const std::string& name, const MappingFormat& format, const SchemaNotes& notes);

}  // namespace simrob::host
