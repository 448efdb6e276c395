#include "tools/batch/seeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <random>
#include <set>
#include <sstream>

namespace simrob::host {
namespace {

constexpr std::uint64_t most_seeds = 1'000'000;

std::uint64_t seed_from(std::string_view text, const Value& blame) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error == std::errc() && end == text.data() + text.size()) return seed;
    blame.fail(fmt::format("'{:.40}' is not a seed; write whole numbers or ranges, as in 3,7,20..30", text));
}

void append_seeds(const Value& value, Seeds& seeds) {
    std::string text = value.as_text();
    std::ranges::replace(text, ',', ' ');
    std::istringstream items(text);
    for (std::string item; items >> item;) {
        const std::size_t dots = item.find("..");
        const std::uint64_t first = seed_from(item.substr(0, dots), value);
        const std::uint64_t last = dots == std::string::npos ? first : seed_from(item.substr(dots + 2), value);
        if (last < first) value.fail(fmt::format("the range {} is empty; put the smaller seed first", item));
        if (last - first >= most_seeds - seeds.size()) {
            value.fail(fmt::format("these are more than {} seeds; give fewer", most_seeds));
        }
        for (std::uint64_t step = 0; step <= last - first; ++step) {
            seeds.push_back(first + step);
        }
    }
}

}  // namespace

Seeds read_seeds(const Value& value) {
    Seeds seeds;
    for (const Value& item : value.is_list() ? value.children : std::vector{value}) {
        append_seeds(item, seeds);
    }
    if (seeds.empty()) value.fail("there is no seed; give at least one");
    Seeds sorted = seeds;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        value.fail(fmt::format("the seed {} appears twice; remove one", *twice));
    }
    return seeds;
}

Seeds draw_seeds(std::size_t count) {
    // Far above those that people try by hand, and exact in a spreadsheet or in JSON.
    std::uniform_int_distribution<std::uint64_t> any_seed(1'000'000'000, 9'999'999'999);
    std::random_device entropy;
    std::set<std::uint64_t> seeds;
    while (seeds.size() < count) {
        seeds.insert(any_seed(entropy));
    }
    return {seeds.begin(), seeds.end()};
}

}  // namespace simrob::host
