// What has been learnt about the file formats by watching their readers.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/model/units.hpp"
#include "core/model/value.hpp"

namespace simrob::host {

struct NumberForm {
    NumberRule rule;
    bool has_fixed_limits = true;  ///< false if they depend on other keys
};

/// The forms that a value may take.
struct Forms {
    std::map<Dimension, NumberForm> numbers;
    bool flag = false;
    bool text = false;  ///< any text
    bool list = false;
    bool mapping = false;
    std::vector<std::string> words;
    std::string noun;                             ///< for the words, as in "sensor type"
    std::map<std::string, std::string> patterns;  ///< regular expressions, with their meanings
    std::string bundled;                          ///< the noun for bundled things that it may name, as in "robot"
    std::map<std::string, std::size_t> layouts;   ///< of lists of numbers, as in "[x, y]", with their lengths

    void add_number(const NumberForm& number);
    void add_word(const std::string& word);
    void add(const Forms& more);
};

using DefaultValue = std::variant<double, bool, std::string>;

struct MappingFormat;

/// The format of a key's value, or of a list's items.
struct ValueFormat {
    Forms forms;
    /// The kinds of value that a reader was seen to judge. Values of any other kind must be let through.
    std::set<Value::Kind> judged;
    std::set<DefaultValue> defaults;  ///< more than one if the default depends on other keys
    /// The reader gives the limits even when the key is absent, so they were seen beside many values of the other keys.
    bool has_tested_limits = false;
    ValueFormat* items = nullptr;
    MappingFormat* mapping = nullptr;
};

struct MappingFormat {
    struct Key {
        std::string name;
        ValueFormat* format;
    };

    std::vector<Key> keys;                          ///< in the order that the reader asks for them
    bool is_closed = false;                         ///< the reader refuses other keys
    std::string noun;                               ///< if each key is a kind, as in "task"
    ValueFormat* any_key = nullptr;                 ///< if users make up the keys
    std::map<std::string, MappingFormat*> by_type;  ///< the formats for each value of the key `type`

    ValueFormat* find(const std::string& name) const;
};

/// Owns the formats, which point to each other. Some do so in a circle, since a route may hold routes.
struct Formats {
    Formats() = default;
    Formats(const Formats&) = delete;
    Formats& operator=(const Formats&) = delete;

    std::deque<ValueFormat> values;
    std::deque<MappingFormat> mappings;
    ValueFormat& scenario = values.emplace_back();
    ValueFormat& robot = values.emplace_back();
};

}  // namespace simrob::host
