#include "io/scenario/document_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/scenario/ontology_key.hpp"
#include "io/urdf/model_file.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

struct DocumentTraits {
    std::string_view noun;
    std::string_view use;
    std::vector<std::string_view> keys;  ///< at the top level, and of no other kind
};

/// In the order of DocumentKind, which also settles ties.
const std::array<DocumentTraits, 7> document_traits{{
    {"a scenario",
     "run it with: simrob run FILE",
     {"robots", "world", "task", "people", "places", "profiles", "moods", "clock", "events", "rules", "beacons",
      "smart_objects", "camera", "physics", "control_rate", "duration", "noise", "ontology"}},
    {"a robot",
     "try it in one, as in: simrob run office --robot FILE",
     {"drive", "body", "sensors", "servos", "links", "urdf", "sdf", "fixed", "mass", "centre_of_mass", "inertia",
      "looks", "frames"}},
    {"a study",
     "search it with: simrob optimize FILE",
     {"scenario", "objectives", "vary", "place", "set", "stress", "coverage", "search", "seeds"}},
    {"a map", "name it as an object's `map`", {"image", "origin", "negate", "occupied_thresh", "free_thresh", "mode"}},
    {"a sensor preset",
     "name it as a sensor's `preset`",
     {"type", "preset", "range", "rate", "sigma", "relative_sigma", "dropout", "bias", "latency", "cone", "beams",
      "fov", "curve"}},
    {"an assignment",
     "try it with: simrob grade FILE CONTROLLER --practice",
     {"scenarios", "rubric", "title", "practice_seeds", "private_seed_count", "limits"}},
    {"a net's weights", "give it to park_jordan with --param weights=FILE", {"layers", "states", "format"}},
}};

std::optional<DocumentKind> kind_by_keys(const Value& document) {
    const auto keys_present = [&](const DocumentTraits& traits) {
        return std::ranges::count_if(traits.keys, [&](std::string_view key) { return document.find(key) != nullptr; });
    };
    const auto* const best = std::ranges::max_element(document_traits, {}, keys_present);
    if (keys_present(*best) == 0) return std::nullopt;
    return static_cast<DocumentKind>(best - document_traits.begin());
}

std::optional<DocumentKind> kind_by_name(const Value& name, const AssetCache& assets) {
    const std::optional<FileKind> bundled = bundled_kind(name, assets);
    if (bundled == FileKind::robot || is_model_file(name.as_path())) return DocumentKind::robot;
    if (bundled == FileKind::preset) return DocumentKind::preset;
    if (bundled == FileKind::study) return DocumentKind::study;
    return bundled ? std::optional(DocumentKind::scenario) : std::nullopt;
}

}  // namespace

std::optional<FileKind> bundled_kind(const Value& name, const AssetCache& assets) {
    if (name.text.find_first_of("/\\.") != std::string::npos) return std::nullopt;
    for (const FileKind kind :
         {FileKind::scenario, FileKind::robot, FileKind::preset, FileKind::controller, FileKind::study}) {
        if (std::ranges::count(assets.bundled_names(kind), lower_case(name.text)) > 0) return kind;
    }
    return std::nullopt;
}

DocumentKind document_kind(const Value& name, AssetCache& assets) {
    constexpr int longest_chain = 32;  // a cycle, like a missing parent, is reported when the file is loaded
    refuse_ontology_file(name.as_path());
    Value file = name;
    for (int depth = 0; depth < longest_chain; ++depth) {
        const Value document =
            parse_yaml(assets.files().read(file.as_path(), file.location), Location::in_file(file.as_path()));
        if (const std::optional<DocumentKind> kind = kind_by_keys(document)) return *kind;
        const Value* parent = document.find("extends");
        if (parent == nullptr || !parent->is_scalar()) break;
        if (const std::optional<DocumentKind> kind = kind_by_name(*parent, assets)) return *kind;
        if (!assets.files().exists(parent->as_path())) break;
        file = *parent;
    }
    return DocumentKind::scenario;
}

void refuse_document(const Value& name, DocumentKind kind, std::string_view wanted) {
    const DocumentTraits& traits = document_traits.at(static_cast<std::size_t>(kind));
    throw InputError(Location::in_file(name.as_path()),
                     fmt::format("this is {}, not {}; {}", traits.noun, wanted, traits.use));
}

}  // namespace simrob::host
