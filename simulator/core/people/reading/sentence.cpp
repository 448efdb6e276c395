#include "core/people/reading/sentence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/model/letter_case.hpp"

namespace simrob::host {
namespace {

std::vector<std::string> words_of(std::string text) {
    std::ranges::replace(text, '_', ' ');
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) {
        word.erase(word.find_last_not_of(",.") + 1);
        if (!word.empty()) words.push_back(word);
    }
    return words;
}

bool is_among(std::string_view word, std::string_view choices) {
    return fmt::format("|{}|", lower_case(std::string(choices))).find(fmt::format("|{}|", word)) != std::string::npos;
}

bool is_plural_of(const std::string& word, const std::string& noun) {
    return word == noun + "s" || word == noun + "es" || (noun == "child" && word == "children");
}

bool starts_with_digit(const std::string& word) {
    return word.find_first_of("0123456789") == 0;
}

}  // namespace

Sentence::Sentence(const Value& text) : text_(text) {
    constexpr std::size_t longest = 2000;  // bytes
    if (text.as_text().size() > longest) text.fail(fmt::format("this is over {} letters long; split it", longest));
    words_ = words_of(text.text);
}

std::string Sentence::peek(std::size_t ahead) const {
    return next + ahead < words_.size() ? lower_case(words_[next + ahead]) : "";
}

void Sentence::offer(std::string choice) {
    if (next > furthest_) offers_.clear();
    furthest_ = std::max(furthest_, next);
    constexpr std::size_t most_kept = 200;  // a town has a name for each of its people
    if (next == furthest_ && offers_.size() < most_kept && std::ranges::count(offers_, choice) == 0)
        offers_.push_back(std::move(choice));
}

bool Sentence::skip(std::string_view choices) {
    const bool fits = is_among(peek(), choices);
    next += fits ? 1 : 0;
    return fits;
}

bool Sentence::take(std::string_view choices) {
    offer(std::string(choices.substr(0, choices.find('|'))));
    return skip(choices);
}

std::optional<std::string> Sentence::take_name(std::span<const std::string> names) {
    std::optional<std::string> found;
    std::size_t longest = 0;
    const std::string first = peek();
    for (const std::string& name : names) {
        offer(name);
        if (first.empty() || name.empty() || lower_case(name.substr(0, 1))[0] != first[0]) continue;
        const std::vector<std::string> parts = words_of(lower_case(name));
        std::size_t same = 0;
        while (same < parts.size() && peek(same) == parts[same]) {
            ++same;
        }
        const bool is_exact = same == parts.size();
        const bool is_plural = same + 1 == parts.size() && is_plural_of(peek(same), parts.back());
        if ((is_exact && parts.size() >= longest) || (is_plural && parts.size() > longest)) {
            found = name;
            longest = parts.size();
        }
    }
    next += longest;
    return found;
}

std::optional<std::string> Sentence::take_word(const std::string& what) {
    offer(what);
    return is_at_end() ? std::nullopt : std::optional(words_[next++]);
}

std::optional<std::string> Sentence::take_amount(const std::string& what) {
    offer(what);
    if (!starts_with_digit(peek())) return std::nullopt;
    std::string number = words_[next++];
    for (const std::string_view unit : {"m|metre|metres|meter|meters", "cm|centimetres|centimeters", "s|second|seconds",
                                        "min|minute|minutes", "h|hour|hours"}) {
        if (skip(unit)) return number + std::string(unit.substr(0, unit.find('|')));
    }
    return number;
}

std::optional<std::string> Sentence::take_time_of_day() {
    offer("a time such as 08:00");
    if (!starts_with_digit(peek()) || peek().find(':') == std::string::npos) return std::nullopt;
    return words_[next++];
}

void Sentence::fail() const {
    const std::string before = fmt::format("{}", fmt::join(std::span(words_).first(furthest_), " "));
    std::string message = fmt::format("this rule ends too soon, after '{}'.", before);
    if (furthest_ < words_.size()) {
        const std::string& word = words_[furthest_];
        const std::string match = closest_match(word, offers_);
        message =
            fmt::format("'{}' does not fit {}{}", word, furthest_ == 0 ? "at the start" : "after '" + before + "'",
                        match.empty() ? "." : "; did you mean " + match + "?");
    }
    constexpr std::size_t most_shown = 16;
    const std::span shown = std::span(offers_).first(std::min(offers_.size(), most_shown));
    text_.fail(fmt::format("{} These would fit: {}{}", message, fmt::join(shown, ", "),
                           shown.size() < offers_.size() ? ", and more" : ""));
}

}  // namespace simrob::host
