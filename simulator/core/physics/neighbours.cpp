#include "core/physics/neighbours.hpp"

#include <algorithm>

namespace simrob::host {

Neighbours::Neighbours(const WorldState& world_state) : world_state_(world_state), lists_(world_state.body_count()) {
    for (std::size_t body = 0; body < lists_.size(); ++body) {
        entries_.push_back({{}, body});
    }
    form_groups();
}

void Neighbours::find() {
    if (entries_.size() < 2) return;
    for (auto& [bounds, body] : entries_) {
        bounds = grown(world_state_.body(body).bounds(), world_state_.body(body).reach);
        lists_[body].clear();
    }
    sort_entries();
    for (auto first = entries_.begin(); first != entries_.end(); ++first) {
        const Bounds& own = first->bounds;
        for (auto second = first + 1; second != entries_.end() && second->bounds.min().x() <= own.max().x(); ++second) {
            const Bounds& other = second->bounds;
            const bool is_apart = std::max(own.min().y(), other.min().y()) > std::min(own.max().y(), other.max().y());
            if (is_apart || !own.intersects(other)) continue;
            lists_[first->body].push_back(second->body);
            lists_[second->body].push_back(first->body);
        }
    }
    form_groups();
}

/// By insertion, since one step changes the order little.
void Neighbours::sort_entries() {
    const auto least_x = [](const Entry& entry) { return entry.bounds.min().x(); };
    for (auto next = entries_.begin() + 1; next != entries_.end(); ++next) {
        if (least_x(next[-1]) <= least_x(*next)) continue;
        std::rotate(std::ranges::upper_bound(entries_.begin(), next, least_x(*next), {}, least_x), next, next + 1);
    }
}

void Neighbours::form_groups() {
    grouped_.clear();
    group_starts_.assign(1, 0);
    is_grouped_.assign(lists_.size(), false);
    const auto admit = [&](std::size_t body) {
        if (!is_grouped_[body]) grouped_.push_back(body);
        is_grouped_[body] = true;
    };
    for (std::size_t founder = 0; founder < lists_.size(); ++founder) {
        if (is_grouped_[founder]) continue;
        admit(founder);
        for (std::size_t member = group_starts_.back(); member < grouped_.size(); ++member) {
            std::vector<std::size_t>& list = lists_[grouped_[member]];
            std::ranges::sort(list);
            std::ranges::for_each(list, admit);
        }
        std::ranges::sort(std::span(grouped_).subspan(group_starts_.back()));
        group_starts_.push_back(grouped_.size());
    }
}

}  // namespace simrob::host
