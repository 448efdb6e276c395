#include "tools/batch/failure_groups.hpp"

#include <algorithm>

#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

std::string without_numbers(std::string text) {
    std::erase_if(text, [](char letter) {
        return (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_';
    });
    return text;
}

}  // namespace

void FailureGroups::add(const std::string& reason, std::uint64_t seed, bool can_be_drawn) {
    const std::string cause = first_line(reason);
    const auto [index, is_new] = indices_.emplace(without_numbers(cause), groups_.size());
    if (is_new) groups_.push_back({.cause = cause, .can_be_drawn = can_be_drawn});
    groups_[index->second].seeds.push_back(seed);
}

std::vector<FailureGroup> FailureGroups::commonest_first() const {
    std::vector<FailureGroup> sorted = groups_;
    std::ranges::stable_sort(sorted, std::greater(), [](const FailureGroup& group) { return group.seeds.size(); });
    return sorted;
}

}  // namespace simrob::host
