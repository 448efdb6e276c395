#include "core/people/cognition/memory.hpp"

#include <algorithm>

namespace simrob::host {

const Memory::Entry* Memory::find(Topic topic) const {
    const auto found = std::ranges::lower_bound(entries_, topic, {}, &Entry::topic);
    return found != entries_.end() && found->topic == topic ? &*found : nullptr;
}

bool Memory::learn(const Entry& entry) {
    constexpr double elsewhere = 1;  // m
    const auto known = std::ranges::lower_bound(entries_, entry.topic, {}, &Entry::topic);
    if (known == entries_.end() || known->topic != entry.topic) {
        entries_.insert(known, entry);
        return true;
    }
    if (entry.time < known->time || (entry.time == known->time && entry.source != Source::seen)) return false;
    const bool is_news =
        entry.is_available != known->is_available || (entry.position - known->position).norm() > elsewhere;
    *known = entry;
    return is_news;
}

void Memory::forget_before(double time) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.time < time; });
}

}  // namespace simrob::host
