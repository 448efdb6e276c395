#include "core/model/errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace simrob::host {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours that turn one word into the other, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(static_cast<unsigned char>(a[i])) == std::tolower(static_cast<unsigned char>(b[j]));
    };
    std::vector<std::size_t> before_last(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (std::size_t i = 0; i < a.size(); ++i) {
        row[0] = i + 1;
        for (std::size_t j = 0; j < b.size(); ++j) {
            row[j + 1] = std::min({last[j + 1] + 1, row[j] + 1, last[j] + (same(i, j) ? 0 : 1)});
            if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j)) {
                row[j + 1] = std::min(row[j + 1], before_last[j - 1] + 1);
            }
        }
        before_last.swap(last);
        last.swap(row);
    }
    return last.back();
}

}  // namespace

Location Location::in_file(const std::filesystem::path& path, int line) {
    return {std::make_shared<const std::string>(path.string()), line, true};
}

Location Location::in_option(std::string option) {
    return {std::make_shared<const std::string>(std::move(option)), 0, false};
}

std::filesystem::path Location::folder() const {
    return is_file ? std::filesystem::path(*source).parent_path() : std::filesystem::path();
}

std::string Location::annotate(std::string_view message) const {
    if (!source) return std::string(message);
    return line > 0 ? fmt::format("{}:{}: {}", *source, line, message) : fmt::format("{}: {}", *source, message);
}

std::string closest_match(std::string_view word, const std::vector<std::string>& candidates) {
    constexpr std::size_t longest_name = 100;
    if (word.size() > longest_name) return {};
    std::string best;
    std::size_t best_distance = std::max<std::size_t>(1, (word.size() + 1) / 3) + 1;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string unknown_name(std::string_view noun, std::string_view word, const std::vector<std::string>& known) {
    if (known.empty()) return fmt::format("unknown {} '{}'; there are none", noun, word);
    const std::string match = closest_match(word, known);
    const std::string hint = match.empty() ? "." : fmt::format("; did you mean {}?", match);
    constexpr std::ptrdiff_t most_listed = 60;
    const auto last = known.begin() + std::min(std::ssize(known), most_listed);
    return fmt::format("unknown {} '{}'{} Known: {}{}", noun, word, hint, fmt::join(known.begin(), last, ", "),
                       last != known.end() ? fmt::format(" and {} more", known.end() - last) : "");
}

}  // namespace simrob::host
