#include "tools/schema/format.hpp"

#include <algorithm>

namespace simrob::host {

void Forms::add_number(const NumberForm& number) {
    NumberForm& known = numbers.emplace(number.rule.dimension, number).first->second;
    if (!number.has_fixed_limits || known.rule.least != number.rule.least || known.rule.most != number.rule.most)
        known.has_fixed_limits = false;
}

void Forms::add_word(const std::string& word) {
    if (std::ranges::count(words, word) == 0) words.push_back(word);
}

void Forms::add(const Forms& more) {
    for (const auto& entry : more.numbers) {
        add_number(entry.second);
    }
    for (const std::string& word : more.words) {
        add_word(word);
    }
    flag = flag || more.flag;
    text = text || more.text;
    list = list || more.list;
    mapping = mapping || more.mapping;
    if (noun.empty()) noun = more.noun;
    if (bundled.empty()) bundled = more.bundled;
    patterns.insert(more.patterns.begin(), more.patterns.end());
    layouts.insert(more.layouts.begin(), more.layouts.end());
}

ValueFormat* MappingFormat::find(const std::string& name) const {
    const auto key = std::ranges::find(keys, name, &Key::name);
    return key != keys.end() ? key->format : nullptr;
}

}  // namespace simrob::host
