#include "tools/schema/schema_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "tools/schema/hover_text.hpp"
#include "tools/schema/scalar_schemas.hpp"

namespace simrob::host {
namespace {

/// Any mapping may have these. They are resolved before a reader sees it (io/yaml).
std::vector<std::string> resolved_keys() {
    return {"let", "repeat", "remove", "choice", "uniform", "normal", "<<"};
}

Json reference_to(const std::string& name) {
    return {{"$ref", "#/definitions/" + name}};
}

Json has_word(const std::string& key, const std::vector<std::string>& words) {
    return {{"required", {key}}, {"properties", {{key, {{"type", "string"}, {"pattern", any_of_words(words)}}}}}};
}

/// Keys in lower case are checked. Those in another case are only accepted.
Json object_schema(const Json& properties, bool is_closed) {
    Json schema{{"properties", properties}};
    if (!is_closed) return schema;
    std::vector<std::string> keys = resolved_keys();
    for (const auto& property : properties.items()) {
        keys.push_back(property.key());
    }
    schema["patternProperties"] = {{any_of_words(keys), true}};
    schema["additionalProperties"] = false;
    return schema;
}

class SchemaWriter {
public:
    explicit SchemaWriter(const SchemaNotes& notes) : notes_(notes) {}

    Json definitions = Json::object();

    /// `path` names the definition, as in "robots.sensors".
    Json mapping(const MappingFormat& format, const std::string& path) {
        if (const auto known = written_.find(&format); known != written_.end()) return known->second;
        written_[&format] = reference_to(path);  // for a format that holds itself
        Json schema = format.any_key != nullptr ? free_keys(format, path)
                      : format.by_type.empty()  ? object_schema(properties(format, path), format.is_closed)
                                                : keys_by_type(format, path);
        return written_[&format] = define(path, std::move(schema));
    }

private:
    /// Returns a reference. Equal schemas share one definition.
    Json define(const std::string& name, Json schema) {
        const auto [known, is_new] = names_.emplace(schema.dump(), name);
        if (is_new) definitions[name] = std::move(schema);
        return reference_to(known->second);
    }

    std::string summary_of(const std::string& noun, const std::string& name) const {
        constexpr std::array<std::string_view, 3> nouns{"sensor type", "drive", "task"};  // as RegisteredKind::Family
        const auto kind = std::ranges::find_if(notes_.kinds, [&](const RegisteredKind& one) {
            return one.name == name && nouns.at(one.factory.index()) == noun;
        });
        return kind != notes_.kinds.end() ? kind->summary : "";
    }

    Json properties(const MappingFormat& format, const std::string& path) {
        const auto manual = notes_.manual.entries_for(format, path.substr(path.rfind('.') + 1));
        Json all = Json::object();
        for (const auto& [key, value] : format.keys) {
            const auto entry = manual.find(key);
            const std::string summary = summary_of(format.noun, key);
            const std::string hover =
                !summary.empty() ? summary + "." : hover_text(*value, entry != manual.end() ? &entry->second : nullptr);
            const std::string key_path = fmt::format("{}.{}", path, key);
            Json schema = value_schema(*value, key_path);
            if (!hover.empty()) schema["markdownDescription"] = hover;
            all[key] = define(key_path + ".value", std::move(schema));
        }
        return all;
    }

    Json free_keys(const MappingFormat& format, const std::string& path) {
        return {{"patternProperties", {{any_of_words(resolved_keys()), true}}},
                {"additionalProperties", value_schema(*format.any_key, path + ".any")}};
    }

    /// A mapping whose `type` is unknown may have the keys of any type. It may be merged with one that has a `type`.
    Json keys_of_any_type(const MappingFormat& format, const std::string& path) {
        std::map<std::string, std::vector<Json>> meanings;
        bool is_closed = true;
        for (const auto& [type, variant] : format.by_type) {
            is_closed = is_closed && variant->is_closed;
            const Json own = properties(*variant, fmt::format("{}.{}", path, type));
            for (const auto& property : own.items()) {
                std::vector<Json>& known = meanings[property.key()];
                if (std::ranges::count(known, property.value()) == 0) known.push_back(property.value());
            }
        }
        Json all = Json::object();
        for (const auto& [key, schemas] : meanings) {
            all[key] = schemas.size() == 1
                           ? schemas.front()
                           : Json{{"markdownDescription", "The meaning depends on the `type`."}, {"anyOf", schemas}};
        }
        return define(path + ".any_type", object_schema(all, is_closed));
    }

    Json keys_by_type(const MappingFormat& format, const std::string& path) {
        Json cases = Json::array();
        std::vector<std::string> types;
        std::vector<std::string> presets;
        const auto selects = [](const std::vector<std::string>& by_type, const std::vector<std::string>& by_preset) {
            if (by_preset.empty()) return has_word("type", by_type);
            return Json{{"anyOf", {has_word("type", by_type), has_word("preset", by_preset)}}};
        };
        for (const auto& [type, variant] : format.by_type) {
            const bool has_presets = variant->find("preset") != nullptr && notes_.presets.contains(type);
            const std::vector<std::string> own = has_presets ? notes_.presets.at(type) : std::vector<std::string>();
            cases.push_back(
                {{"if", selects({type}, own)}, {"then", mapping(*variant, fmt::format("{}.{}", path, type))}});
            types.push_back(type);
            std::ranges::copy(own, std::back_inserter(presets));
        }
        cases.push_back({{"if", selects(types, presets)}, {"else", keys_of_any_type(format, path)}});
        return {{"allOf", cases}};
    }

    static Json words_schema(const Forms& forms) {
        std::vector<std::string> spellings = forms.words;
        for (const std::string& word : forms.words) {
            for (const char gap : {' ', '-'}) {  // `give way` is a sign too
                if (forms.noun == "sign") std::ranges::replace(spellings.emplace_back(word), '_', gap);
            }
        }
        return pattern_schema(any_of_words(spellings), fmt::format("one of: {}", fmt::join(forms.words, ", ")));
    }

    /// They check nothing, since the last alternative accepts any value. Even alone it has a use: without an `anyOf`
    /// or a `type`, the YAML extension completes a key without its colon.
    void add_suggestions(const Forms& forms, Json& schema) const {
        if (const auto names = notes_.bundled.find(forms.bundled); names != notes_.bundled.end())
            schema["examples"] = names->second;
        schema["anyOf"] = Json::array({Json::object()});
        Json words{{"enum", forms.words}};
        if (forms.flag) words["enum"].insert(words["enum"].end(), {true, false});
        if (words["enum"].empty()) return;
        std::vector<std::string> summaries;
        summaries.reserve(forms.words.size());
        for (const std::string& word : forms.words) {
            summaries.push_back(summary_of(forms.noun, word));
        }
        if (!std::ranges::all_of(summaries, [](const std::string& summary) { return summary.empty(); }))
            words["enumDescriptions"] = summaries;
        schema["anyOf"].insert(schema["anyOf"].begin(), words);
    }

    Json scalar_options(const ValueFormat& format) {
        const Forms& forms = format.forms;
        Json options = Json::array();
        for (const auto& number : forms.numbers) {
            options.push_back(
                define(fmt::format("number_{}", dimension_name(number.first)), number_schema(number.first)));
        }
        if (forms.flag) options.push_back(define("flag", flag_schema()));
        if (!forms.words.empty()) options.push_back(words_schema(forms));
        for (const auto& [pattern, meaning] : forms.patterns) {
            options.push_back(pattern_schema("^" + pattern + "$", meaning));
        }
        if (takes_any_scalar(format)) options.push_back(define("text", {{"type", {"string", "number", "boolean"}}}));
        return options;
    }

    static std::string_view dimension_name(Dimension dimension) {
        constexpr std::array names{"plain", "length",    "angle",        "time",      "mass",
                                   "speed", "turn_rate", "acceleration", "frequency", "torque"};
        return names.at(static_cast<std::size_t>(dimension));
    }

    static bool takes_any_scalar(const ValueFormat& format) {
        return format.forms.text || !format.judged.contains(Value::Kind::scalar);
    }

    static void add_limits(const ValueFormat& format, Json& schema) {
        if (!format.has_tested_limits || format.forms.numbers.size() != 1 || takes_any_scalar(format)) return;
        const auto& [rule, has_fixed_limits] = format.forms.numbers.begin()->second;
        if (!has_fixed_limits) return;
        schema["minimum"] = rule.least;
        schema["maximum"] = rule.most;
    }

    /// The forms are alternatives. What a list or a mapping holds is checked apart from those, so that an editor's
    /// message is about the wrong key or item, and not about all the forms that the whole does not have.
    Json value_schema(const ValueFormat& format, const std::string& path) {
        Json schema = Json::object();
        add_suggestions(format.forms, schema);
        if (format.judged.empty()) return schema;
        Json options = scalar_options(format);
        if (format.forms.list || !format.judged.contains(Value::Kind::list)) options.push_back({{"type", "array"}});
        if (format.forms.mapping || !format.judged.contains(Value::Kind::map)) options.push_back({{"type", "object"}});
        schema["if"] = define("computed", computed_schema());
        schema["else"] = {{"anyOf", options}};
        add_limits(format, schema);
        if (format.mapping != nullptr) schema["allOf"].push_back(mapping(*format.mapping, path));
        if (format.items != nullptr && !format.items->judged.empty()) {
            const Json items = define(fmt::format("{}.items_{}", path, list_depth(*format.items)),
                                      value_schema(*format.items, format.mapping != nullptr ? path + ".item" : path));
            // With `items` at the top, an editor starts the value with a dash. That does not suit a point.
            const bool has_dashes = format.items->mapping != nullptr && format.mapping == nullptr;
            (has_dashes ? schema : schema["allOf"].emplace_back())["items"] = items;
        }
        return schema;
    }

    static int list_depth(const ValueFormat& format) {
        return format.items == nullptr ? 0 : 1 + list_depth(*format.items);
    }

    const SchemaNotes& notes_;
    std::map<const MappingFormat*, Json> written_;
    std::map<std::string, std::string> names_;  ///< of the definitions, by their text
};

}  // namespace

WrittenSchema write_schema(const std::string& name, const MappingFormat& format, const SchemaNotes& notes) {
    SchemaWriter writer(notes);
    Json root = writer.mapping(format, name);
    return {std::move(root), std::move(writer.definitions)};
}

}  // namespace simrob::host
