#include "tools/schema/trial.hpp"

#include <algorithm>
#include <array>

#include "core/episode/episode.hpp"
#include "core/model/reading_observer.hpp"
#include "io/scenario/scenario_file.hpp"

namespace simrob::host {
namespace {

// Readers copy and merge values, but a value keeps its location. So these impossible lines mark the ones to watch.
constexpr int watched_line = -1;
constexpr int child_line = -2;

/// Whether the names are the same in every scenario. Others, such as those of places, are the user's own.
bool has_fixed_names(std::string_view noun) {
    constexpr auto fixed =
        std::to_array<std::string_view>({"value", "axis", "colour", "sensor type", "drive", "task", "joint type",
                                         "servo", "frame", "role", "step", "sign", "engine", "family of tags"});
    return std::ranges::count(fixed, noun) > 0;
}

class Watcher final : public ReadingObserver {
public:
    explicit Watcher(const Value& watched) : watched_(watched) {}

    Site::Findings findings() const {
        Site::Findings all = found_;
        if (is_text_limited_) all.forms.text = false;
        return all;
    }

    void expects_number(const Value& value, const NumberRule& rule) override {
        if (judges(value)) found_.forms.add_number({rule});
    }
    void expects_numbers(const Value& value, std::size_t count, const NumberRule& rule,
                         std::string_view layout) override {
        expects_list(value);
        if (is_watched(value)) found_.forms.layouts.emplace(layout, count);
        for (const Value& item : value.children) {
            if (value.is_list()) expects_number(item, rule);
        }
    }
    void expects_flag(const Value& value) override {
        if (judges(value)) found_.forms.flag = true;
    }
    void expects_text(const Value& value) override {
        if (judges(value)) found_.forms.text = true;
    }
    void expects_pattern(const Value& value, std::string_view pattern, std::string_view meaning) override {
        if (!judges(value)) return;
        found_.forms.patterns.emplace(pattern, meaning);
        is_text_limited_ = true;
    }
    void expects_name(const Value& value, std::span<const std::string> known, std::string_view noun) override {
        if (!has_fixed_names(noun)) return;  // it is also read as text
        if (is_watched_key(value)) {
            found_.noun_of_keys = noun;
            found_.refuses_other_keys = true;
            std::ranges::for_each(known, [&](const std::string& name) { key_named(name); });
        }
        if (!judges(value)) return;
        std::ranges::for_each(known, [&](const std::string& name) { found_.forms.add_word(name); });
        found_.forms.noun = noun;
        is_text_limited_ = true;
    }
    void expects_bundled(const Value& value, std::string_view noun) override {
        if (judges(value)) found_.forms.bundled = noun;
    }
    void accepts_keyword(const Value& value, std::string_view word) override {
        if (is_watched(value)) found_.forms.add_word(std::string(word));
    }
    void expects_list(const Value& value) override {
        if (judges(value)) found_.forms.list = true;
    }
    void expects_mapping(const Value& value) override {
        if (judges(value)) found_.forms.mapping = true;
    }

    void asks_key(const Value& mapping, const std::string& key) override {
        if (is_watched(mapping)) key_named(key);
    }
    void limits_key(const Value& mapping, const std::string& key, const NumberRule& rule) override {
        if (is_watched(mapping)) key_named(key).rule = rule;
    }
    void defaults_key(const Value& mapping, const std::string& key, const Default& fallback) override {
        // Some readers name a default only after they have found the key, and so never use it.
        if (!is_watched(mapping) || mapping.find(key) != nullptr) return;
        std::optional<DefaultValue>& kept = key_named(key).fallback;
        if (const auto* number = std::get_if<double>(&fallback)) kept = *number;
        if (const auto* flag = std::get_if<bool>(&fallback)) kept = *flag;
        if (const auto* word = std::get_if<std::string_view>(&fallback)) kept = std::string(*word);
    }
    void refuses_other_keys(const Value& mapping) override {
        if (is_watched(mapping)) found_.refuses_other_keys = true;
    }

private:
    /// A reader may make up another value with the same location, such as a default.
    bool is_watched(const Value& value) const {
        return value.location.line == watched_line && value.kind == watched_.kind && value.text == watched_.text;
    }

    bool is_watched_key(const Value& name) const {
        return name.location.line == child_line && watched_.find(name.text) != nullptr;
    }

    /// Notes that a reader expects something of `value`. Returns whether that is the watched one.
    bool judges(const Value& value) {
        if (value.location.line == child_line) found_.child_was_read = true;
        if (is_watched(value)) found_.was_judged = true;
        return is_watched(value);
    }

    Site::Findings::Key& key_named(const std::string& name) {
        const auto known = std::ranges::find(found_.keys, name, &Site::Findings::Key::name);
        return known != found_.keys.end() ? *known : found_.keys.emplace_back(Site::Findings::Key{name});
    }

    const Value& watched_;
    Site::Findings found_;
    bool is_text_limited_ = false;  ///< to some words or patterns
};

void set_locations(Value& value, const Location& location) {
    value.location = location;
    for (Value& child : value.children) {
        set_locations(child, location);
    }
}

void read_until_error(const Value& tree, AssetCache& assets, std::uint64_t seed) {
    try {
        Scenario scenario = ScenarioFile(tree, {}, assets).draw(seed);
        // Sensors, drives, joints and tasks read their keys only when an episode starts.
        if (scenario.robots.empty()) return;
        const Episode episode(std::move(scenario));
    } catch (const InputError&) {
        return;  // most trials end in this way
    }
}

}  // namespace

const Value& Site::value() const {
    const Value* value = &scenario_;
    for (const std::size_t index : path_) {
        value = &value->children[index];
    }
    return *value;
}

Value& Site::own_value() {
    return const_cast<Value&>(value());
}

Site Site::with(Value replacement) const {
    Site site = *this;
    replacement.key = value().key;
    set_locations(replacement, value().location);
    site.own_value() = std::move(replacement);
    return site;
}

Site Site::child(std::size_t index) const {
    Site site = *this;
    site.path_.push_back(index);
    return site;
}

Site Site::entry(const std::string& key) const {
    Site site = *this;
    Value& mapping = site.own_value();
    if (mapping.find(key) == nullptr) mapping.put(Value::empty(Value::Kind::null, mapping.location, key));
    site.path_.push_back(mapping.find(key) - mapping.children.data());
    return site;
}

Site Site::parent() const {
    Site site = *this;
    site.path_.pop_back();
    return site;
}

Site::Findings Site::read(AssetCache& assets, std::uint64_t seed) const {
    Site marked = *this;
    Value& watched = marked.own_value();
    watched.location.line = watched_line;
    for (Value& child : watched.children) {
        child.location.line = child_line;
    }
    Watcher watcher(watched);
    const ObservedReading observed(watcher);
    read_until_error(marked.scenario_, assets, seed);
    assets.take_warnings();
    return watcher.findings();
}

}  // namespace simrob::host
