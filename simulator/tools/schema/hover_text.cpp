#include "tools/schema/hover_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "core/model/reading_observer.hpp"

namespace simrob::host {
namespace {

/// As a user would write it: angles in degrees, and the rest in SI units.
std::string quantity_text(double number, Dimension dimension) {
    if (dimension != Dimension::angle && dimension != Dimension::turn_rate)
        return fmt::format("{:g}{}", number, unit_symbols(dimension).front());
    return fmt::format("{:.4g}{}", number * 180 / std::numbers::pi, dimension == Dimension::angle ? "deg" : "deg/s");
}

std::string limits_text(const NumberForm& number) {
    const auto& [dimension, least, most] = number.rule;
    if (!number.has_fixed_limits) return "";
    // The widest limits only keep numbers finite, and would mean nothing to a user.
    const bool has_least = least > rule::number.least;
    const bool has_most = most < rule::number.most;
    const std::string upper = has_most ? "at most " + quantity_text(most, dimension) : "";
    if (least > 0 && least <= rule::number.positive().least) return ", more than 0" + (has_most ? " and " + upper : "");
    if (has_least && has_most)
        return fmt::format(", from {} to {}", quantity_text(least, dimension), quantity_text(most, dimension));
    if (has_least) return ", at least " + quantity_text(least, dimension);
    return has_most ? ", " + upper : "";
}

std::vector<std::string> form_phrases(const ValueFormat& format) {
    const Forms& forms = format.forms;
    std::vector<std::string> phrases;
    phrases.reserve(forms.numbers.size());
    for (const auto& [dimension, number] : forms.numbers) {
        phrases.push_back(describe(dimension) + limits_text(number));
    }
    if (forms.flag) phrases.emplace_back("`true` or `false`");
    if (!forms.words.empty()) phrases.push_back(fmt::format("`{}`", fmt::join(forms.words, "`, `")));
    for (const auto& pattern : forms.patterns) {
        phrases.push_back(pattern.second);
    }
    if (!forms.bundled.empty()) phrases.push_back(fmt::format("the name of a bundled {}, or a path", forms.bundled));
    if (!forms.layouts.empty() && format.items != nullptr && !format.items->forms.numbers.empty()) {
        const auto& [dimension, number] = *format.items->forms.numbers.begin();
        phrases.push_back(fmt::format("`{}`, where each is {}{}", forms.layouts.begin()->first, describe(dimension),
                                      limits_text(number)));
    }
    return phrases;
}

/// Readers also use defaults outside the limits, such as 0 for "work it out". Those are not shown.
std::string default_text(const ValueFormat& format) {
    if (format.defaults.size() != 1) return "";
    const DefaultValue& fallback = *format.defaults.begin();
    if (const auto* word = std::get_if<std::string>(&fallback)) return fmt::format("`{}`", *word);
    if (const auto* flag = std::get_if<bool>(&fallback)) return fmt::format("`{}`", *flag);
    if (format.forms.numbers.size() != 1) return "";
    const NumberRule& rule = format.forms.numbers.begin()->second.rule;
    const double number = std::get<double>(fallback);
    if (number < rule.least || number > rule.most) return "";
    return fmt::format("`{}`", number == 0 ? "0" : quantity_text(number, rule.dimension));
}

std::string as_sentence(const std::string& text) {
    return text.ends_with('.') ? text : text + ".";
}

}  // namespace

std::string hover_text(const ValueFormat& format, const ManualEntry* manual) {
    std::vector<std::string> paragraphs;
    if (manual != nullptr && !manual->meaning.empty())
        paragraphs.push_back((manual->keys.empty() ? "" : manual->keys + ": ") + as_sentence(manual->meaning));
    if (const std::vector<std::string> phrases = form_phrases(format); !phrases.empty())
        paragraphs.push_back(fmt::format("Value: {}.", fmt::join(phrases, "; or ")));
    std::string fallback = default_text(format);
    // The manual can say more than a number, such as how the default is worked out.
    if (manual != nullptr && (fallback.empty() || manual->fallback.find(' ') != std::string::npos))
        fallback = manual->fallback;
    if (!fallback.empty()) paragraphs.push_back("Default: " + as_sentence(fallback));
    if (manual != nullptr) paragraphs.push_back(fmt::format("Manual: {}", manual->source));
    return fmt::format("{}", fmt::join(paragraphs, "\n\n"));
}

}  // namespace simrob::host
