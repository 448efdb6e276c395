// Tells what a YAML or JSON file describes, for commands that take more than one kind.
#pragma once

#include <optional>

#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

enum class DocumentKind { scenario, robot, study, map, preset, assignment, weights };

/// The first kind that has a bundled file of this name, if any has.
std::optional<FileKind> bundled_kind(const Value& name, const AssetCache& assets);

/// Of the file at a path: the kind that most of its keys belong to, or else that of the file that it `extends`.
/// One that shows nothing is a scenario.
DocumentKind document_kind(const Value& name, AssetCache& assets);

/// Throws an InputError that says what the file is, and which command takes it.
[[noreturn]] void refuse_document(const Value& name, DocumentKind kind, std::string_view wanted);

}  // namespace simrob::host
