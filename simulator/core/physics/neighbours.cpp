#include "core/physics/neighbours.hpp"

#include <algorithm>

#include "core/model/prefetch.hpp"

namespace simrob::host {

Neighbours::Neighbours(const WorldState& world_state)
    : world_state_(world_state),
      boxes_(world_state.body_count()),
      rooms_(world_state.body_count()),
      lists_(world_state.body_count()) {
    form_groups();
}

void Neighbours::find() {
    if (boxes_.size() < 2) return;
    bool have_room = true;
    for (std::size_t body = 0; body < boxes_.size(); ++body) {
        boxes_[body] = grown(world_state_.body(body).bounds(), world_state_.body(body).reach);
        have_room = have_room && rooms_[body].contains(boxes_[body]);
    }
    if (!have_room) find_candidates();
    pairs_.swap(earlier_pairs_);
    pairs_.clear();
    std::ranges::copy_if(candidates_, std::back_inserter(pairs_),
                         [&](const Pair& pair) { return boxes_[pair.first].intersects(boxes_[pair.second]); });
    if (pairs_ == earlier_pairs_) return;

    std::ranges::for_each(lists_, &std::vector<std::size_t>::clear);
    for (const auto& [one, other] : pairs_) {
        lists_[one].push_back(other);
        lists_[other].push_back(one);
    }
    form_groups();
}

/// Each line of pointers has to arrive before the next can be asked for.
void Neighbours::prefetch_after(std::size_t index) const {
    if (boxes_.size() < bodies_worth_prefetching || index + 3 >= group_count()) return;
    const std::size_t first_robot = world_state_.objects.size();
    if (group(index + 1).front() < first_robot) return prefetch_object(world_state_.body(group(index + 3).front()));
    const auto robot = [&](std::size_t ahead) -> auto& {
        return world_state_.vehicles[group(index + ahead).front() - first_robot];
    };
    prefetch_object(robot(3));
    robot(2).prefetch();
    prefetch_start(robot(1).chassis.drive->wheels);
}

void Neighbours::find_candidates() {
    std::vector<BoundsTree::Item> items(boxes_.size());
    for (std::uint32_t body = 0; body < items.size(); ++body) {
        const MovingBody& moving = world_state_.body(body);
        const double margin = std::min(0.5 * moving.radius, 0.5) + 4 * moving.reach;
        items[body] = {rooms_[body] = grown(boxes_[body], margin), body};
    }
    const BoundsTree tree(std::move(items));
    candidates_.clear();
    for (std::uint32_t body = 0; body < rooms_.size(); ++body) {
        tree.search_in(rooms_[body], [&](const BoundsTree::Item& other) {
            if (other.place > body) candidates_.emplace_back(body, other.place);
            return false;
        });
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
