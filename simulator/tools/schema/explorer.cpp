#include "tools/schema/explorer.hpp"

#include <algorithm>
#include <cmath>

#include "io/scenario/robot_reader.hpp"
#include "io/yaml/merge.hpp"
#include "tools/schema/trial.hpp"

namespace simrob::host {
namespace {

using Findings = Site::Findings;

Value word_of(const std::string& text, const std::string& key = {}) {
    return Value::scalar(text, {}, key);
}

Value container_of(Value::Kind kind, std::vector<Value> children = {}) {
    return {.kind = kind, .children = std::move(children)};
}

/// The `index`th of `count` rising numbers that keep to the rule. They are small, and whole if there is room.
Value sample_number(const Forms& forms, std::size_t index, std::size_t count) {
    constexpr double widest = 4;
    const NumberRule& rule = forms.numbers.begin()->second.rule;
    const double least = std::clamp(0.0, rule.least, rule.most);
    const double width = std::min(rule.most - least, widest);
    const double number = least + width * static_cast<double>(index + 1) / static_cast<double>(count + 1);
    return word_of(Quantity{width == widest ? std::round(number) : number}.to_text());
}

/// One of two numbers, at random, so that what depends on it is seen to vary.
Value varying_number(const Forms& forms) {
    Value choice = container_of(Value::Kind::list, {sample_number(forms, 0, 3), sample_number(forms, 1, 3)});
    choice.key = "choice";
    return container_of(Value::Kind::map, {choice});
}

/// Values that a reader may well accept.
std::vector<Value> samples_of(const ValueFormat& format) {
    const Forms& forms = format.forms;
    std::vector<Value> samples;
    std::ranges::transform(forms.words, std::back_inserter(samples), [](const auto& word) { return word_of(word); });
    if (!forms.numbers.empty()) samples.push_back(varying_number(forms));
    if (forms.flag) samples.push_back(word_of("true"));
    if (!forms.layouts.empty() && format.items != nullptr && !format.items->forms.numbers.empty()) {
        Value& list = samples.emplace_back(container_of(Value::Kind::list));
        for (std::size_t i = 0, count = forms.layouts.begin()->second; i < count; ++i) {
            list.children.push_back(sample_number(format.items->forms, i, count));
        }
    }
    if (samples.empty() && format.items != nullptr && !format.items->forms.layouts.empty())  // as for a list of points
        samples.push_back(container_of(Value::Kind::list, samples_of(*format.items)));
    if (samples.empty() && forms.text) samples.push_back(word_of("?"));
    return samples;
}

class Explorer {
public:
    Explorer(AssetCache& assets, Formats& formats) : assets_(assets), formats_(formats) { connect_robot_files(); }

    /// Learns from a valid value, and from all that it holds.
    void follow_example(ValueFormat& format, const Site& site) {
        const Value& value = site.value();
        if (value.is_list() && format.items != nullptr) {
            for (std::size_t i = 0; i < value.children.size(); ++i) {
                follow_child(*format.items, site.child(i));
            }
        }
        if (!value.is_map() || format.mapping == nullptr) return;
        const MappingFormat& mapping = explore_keys(*format.mapping, site, true);
        for (std::size_t i = 0; i < value.children.size(); ++i) {
            ValueFormat* entry = mapping.any_key != nullptr ? mapping.any_key : mapping.find(value.children[i].key);
            if (entry != nullptr) follow_child(*entry, site.child(i));
        }
    }

private:
    ValueFormat* new_value() { return &formats_.values.emplace_back(); }
    MappingFormat* new_mapping() { return &formats_.mappings.emplace_back(); }

    /// Each trial has another seed, so a default or a limit that depends on an example's random value is seen to vary.
    Findings read(const Site& site) { return site.read(assets_, ++trials_); }

    /// A robot file is what a robot's `model` holds. Its keys are read after they are merged into that robot's.
    void connect_robot_files() {
        ValueFormat* robots = new_value();
        robots->items = new_value();
        robots->items->mapping = new_mapping();
        formats_.scenario.mapping = new_mapping();
        formats_.robot.mapping = new_mapping();
        preassigned_[{formats_.scenario.mapping, "robots"}] = robots;
        preassigned_[{robots->items->mapping, "model"}] = &formats_.robot;
        for (const char* key : model_keys) {
            preassigned_[{robots->items->mapping, key}] = preassigned_[{formats_.robot.mapping, key}] = new_value();
        }
    }

    void follow_child(ValueFormat& format, const Site& site) {
        probe(format, site);
        if (!is_random_draw(site.value())) follow_example(format, site);
    }

    /// Tries each kind of value in turn.
    void probe(ValueFormat& format, const Site& site, int lists_around = 0) {
        bool are_scalars_judged = true;
        for (const char* text : {"?", "08:00"}) {  // some readers look for a digit or a colon first
            const Findings found = read(site.with(word_of(text)));
            format.forms.add(found.forms);
            are_scalars_judged = are_scalars_judged && found.was_judged;
        }
        if (are_scalars_judged) format.judged.insert(Value::Kind::scalar);
        probe_list(format, site, lists_around);
        probe_mapping(format, site);
    }

    /// Returns whether the reader takes such a container.
    static bool note_container(ValueFormat& format, Value::Kind kind, const Findings& found) {
        format.forms.add(found.forms);
        if (found.was_judged || found.child_was_read) format.judged.insert(kind);
        const bool is_list = kind == Value::Kind::list;
        const bool is_taken = found.child_was_read || (is_list ? found.forms.list : found.forms.mapping);
        if (is_taken) (is_list ? format.forms.list : format.forms.mapping) = true;
        return is_taken;
    }

    void probe_list(ValueFormat& format, const Site& site, int lists_around) {
        constexpr int deepest = 4;
        const Site list = site.with(container_of(Value::Kind::list, {word_of("?", site.value().key)}));
        if (!note_container(format, Value::Kind::list, read(list)) || lists_around == deepest) return;
        if (format.items == nullptr) format.items = new_value();
        const Value& given = site.value();
        const bool has_example = given.is_list() && !given.children.empty() && given.children.front().is_map();
        probe(*format.items, (has_example ? site : list).child(0), lists_around + 1);
    }

    void probe_mapping(ValueFormat& format, const Site& site) {
        const Site odd = site.with(container_of(Value::Kind::map, {Value::empty(Value::Kind::null, {}, "?")}));
        const Findings found = read(odd);
        if (!note_container(format, Value::Kind::map, found)) return;
        if (format.mapping == nullptr) format.mapping = mapping_for(found);
        MappingFormat& mapping = *format.mapping;
        const Site empty = site.with(container_of(Value::Kind::map));
        if (!found.noun_of_keys.empty()) {
            for (const std::string& key : note_keys(mapping, found)) {
                probe(*mapping.find(key), empty.entry(key));
            }
        } else if (found.forms.mapping) {
            // An example is the better start, unless its `type` would hide the keys that come before that.
            const Value& given = site.value();
            const bool has_example = given.is_map() && !is_random_draw(given) && given.find("type") == nullptr;
            const bool is_new = mapping.keys.empty();
            if (has_example) explore_keys(mapping, site, false);
            if (!has_example || is_new) explore_keys(mapping, empty, is_new);
        } else if (mapping.any_key == nullptr) {
            mapping.any_key = new_value();
            probe(*mapping.any_key, odd.child(0));
        }
    }

    /// One reader serves many keys, as that of conditions does. It is recognised by the keys that it asks for.
    MappingFormat* mapping_for(const Findings& found) {
        if (!found.refuses_other_keys) return new_mapping();
        std::vector<std::string> keys(found.keys.size());
        std::ranges::transform(found.keys, keys.begin(), &Findings::Key::name);
        MappingFormat*& known = by_keys_[keys];
        if (known == nullptr) known = new_mapping();
        return known;
    }

    /// Returns the keys that are new.
    std::vector<std::string> note_keys(MappingFormat& mapping, const Findings& found) {
        std::vector<std::string> added;
        for (const auto& [name, rule, fallback] : found.keys) {
            if (mapping.find(name) == nullptr) {
                const auto shared = preassigned_.find({&mapping, name});
                mapping.keys.push_back({name, shared != preassigned_.end() ? shared->second : new_value()});
                added.push_back(name);
            }
            ValueFormat& format = *mapping.find(name);
            if (rule) format.forms.add_number({*rule});
            format.has_tested_limits = format.has_tested_limits || rule.has_value();
            if (fallback) format.defaults.insert(*fallback);
        }
        mapping.is_closed = mapping.is_closed || found.refuses_other_keys;
        if (!found.noun_of_keys.empty()) mapping.noun = found.noun_of_keys;
        return added;
    }

    MappingFormat& variant_for(MappingFormat& general, const Value& value) {
        const Value* type = value.find("type");
        ValueFormat* types = general.find("type");
        if (type == nullptr || types == nullptr || std::ranges::count(types->forms.words, type->text) == 0)
            return general;
        MappingFormat*& variant = general.by_type[type->text];
        if (variant == nullptr) {
            variant = new_mapping();
            preassigned_[{variant, "type"}] = types;
        }
        return *variant;
    }

    /// Notes the keys that are asked of the mapping at `site`, and tries values for those that are not yet understood.
    /// Unless it `retries_keys`, it stops if no key is new.
    const MappingFormat& explore_keys(MappingFormat& general, const Site& site, bool retries_keys) {
        if (!general.noun.empty() || general.any_key != nullptr) return general;
        MappingFormat& mapping = variant_for(general, site.value());
        const Findings found = read(site);
        if (note_keys(mapping, found).empty() && !retries_keys) return mapping;
        constexpr int more_seeds = 8;  // enough to see a default or a limit vary
        for (int i = 0; i < more_seeds; ++i) {
            note_keys(mapping, read(site));
        }
        std::vector<std::string> probed;
        for (const Findings::Key& key : found.keys) {
            ValueFormat& format = *mapping.find(key.name);
            if (!format.judged.empty()) continue;
            probe(format, site.entry(key.name));
            probed.push_back(key.name);
        }
        for (const std::string& key : probed) {
            for (const Value& sample : samples_of(*mapping.find(key))) {
                explore_keys(general, site.entry(key).with(sample).parent(), false);
            }
        }
        return mapping;
    }

    AssetCache& assets_;
    Formats& formats_;
    std::uint64_t trials_ = 0;
    std::map<std::pair<const MappingFormat*, std::string>, ValueFormat*> preassigned_;  ///< for keys yet to be found
    std::map<std::vector<std::string>, MappingFormat*> by_keys_;
};

}  // namespace

void explore_formats(const std::vector<Value>& examples, AssetCache& assets, Formats& formats) {
    Explorer explorer(assets, formats);
    for (const Value& example : examples) {
        explorer.follow_example(formats.scenario, Site(example));
    }
}

}  // namespace simrob::host
