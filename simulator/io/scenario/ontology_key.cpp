#include "io/scenario/ontology_key.hpp"

#include <algorithm>
#include <array>

#include "io/ontology/rdf_parser.hpp"
#include "io/ontology/town_reader.hpp"
#include "io/yaml/merge.hpp"

namespace simrob::host {
namespace {

void collect_profile_names(const Value& value, bool is_name, std::set<std::string>& names) {
    is_name = is_name || value.key == "profile";
    if (is_name && value.is_scalar()) names.insert(lower_case(value.text));
    for (const Value& child : value.children) {
        collect_profile_names(child, is_name, names);
    }
}

/// Those to which the scenario or a --set gives people, or that the scenario adds to.
std::set<std::string> profiles_wanted_by(const Value& scenario, const Overrides& overrides) {
    std::set<std::string> names;
    if (const Value* people = scenario.find("people")) collect_profile_names(*people, false, names);
    if (const Value* profiles = scenario.find("profiles")) {
        for (const Value& profile : profiles->children) {
            names.insert(lower_case(profile.item_name()));
        }
    }
    for (const Setting& setting : overrides.values) {
        if (!setting.path.starts_with("people")) continue;
        const Value value = parse_typed_value(setting.value, Location::in_option("--set " + to_text(setting)));
        collect_profile_names(value, setting.path.ends_with(".profile"), names);
    }
    return names;
}

}  // namespace

void refuse_ontology_file(const std::filesystem::path& path) {
    constexpr std::array extensions{".owl", ".ttl", ".rdf", ".owx", ".ofn", ".omn"};
    if (std::ranges::count(extensions, lower_case(path.extension().string())) == 0) return;
    throw InputError(Location::in_file(path), "this is an ontology; write a scenario that names it under `ontology`");
}

void unfold_ontology(Value& scenario, const Overrides& overrides, AssetCache& assets) {
    for (const Setting& setting : overrides.values) {
        if (setting.path == "ontology" || setting.path.starts_with("ontology.")) set_values(scenario, {setting});
    }
    const Value* key = scenario.find("ontology");
    if (key == nullptr || key->is_null()) return;
    const std::vector<Value> paths = key->is_list() ? key->children : std::vector{*key};
    if (paths.empty()) return;

    ontology::Town town = ontology::read_town(ontology::parse_rdf(paths, assets.files()),
                                              profiles_wanted_by(scenario, overrides), key->location);
    for (std::string& warning : town.warnings) {
        assets.warn(std::move(warning));
    }
    for (Value& section : town.sections.children) {
        const Value* own = scenario.find(section.key);
        if (own != nullptr && !own->is_null()) merge(section, *own);
        scenario.put(std::move(section));
    }
}

}  // namespace simrob::host
