#include <simrob/navigation/a_star.hpp>
#include <simrob/navigation/box.hpp>
#include <simrob/navigation/pose_planner.hpp>

namespace simrob::navigation {
namespace {

struct Attempt {
    double margin;   ///< in robot widths
    int most_cusps;  ///< in each tree
    long work;
};

constexpr std::array<Attempt, 4> attempts{{{margin_steps[1], 3, 150'000},
                                           {margin_steps[2], 7, 250'000},
                                           {margin_steps[3], 14, 400'000},
                                           {margin_steps[4], 120, 2'500'000}}};

}  // namespace

PosePlanner::PosePlanner(const Footprint& body, Obstacles obstacles, const Pose& start, const Pose& goal)
    : costs_(body, std::move(obstacles)), start_(start), goal_(goal) {
    const bool fits = costs_.margin_at(start) > 0 && costs_.margin_at(goal) > margin_steps.back() * body.width() / 2;
    if (fits) draw_guides();
    if (std::isinf(to_goal_.values.empty() ? HUGE_VALF : to_goal_.at(start.to_outer(middle_of(body)), HUGE_VALF))) {
        status_ = Status::blocked;
    } else {
        begin_attempt();
    }
}

/// The costs for a disc that fits inside the robot. Where that cannot go, nor can the robot.
void PosePlanner::draw_guides() {
    constexpr double most_cells = 4e5;
    const Footprint& body = costs_.body();
    Box area;
    area.include(start_.at);
    area.include(goal_.at);
    const Box farthest = area.grown(reach * body.length());
    for (const Vec point : costs_.obstacles().points()) {
        if (farthest.margin_to(point) < 0) area.include(point);
    }
    area = area.grown(1.5 * body.length() + 2 * costs_.radius());

    const Vec size = area.most - area.least;
    const double cell = std::max(body.width() / 12, std::sqrt(size.x * size.y / most_cells));
    OccupancyGrid map({Pose(area.least, 0), cell, static_cast<int>(size.x / cell), static_cast<int>(size.y / cell)},
                      Occupancy::free);
    for (const Vec point : costs_.obstacles().points()) {
        if (map.contains(map.cell_at(point))) map[map.cell_at(point)] = Occupancy::occupied;
    }
    const DistanceField clearance = distances_to_walls(map);
    const double radius = std::min(body.width(), body.length()) / 2;
    Toll toll(body);
    toll.least = radius - 1.9 * cell;  // the cells make it seem narrower by at most this
    toll.tight = radius - cell;
    toll.ample = 1.4 * radius;
    to_start_ = costs_to(start_.to_outer(middle_of(body)), clearance, toll);
    to_goal_ = costs_to(goal_.to_outer(middle_of(body)), clearance, toll);
}

void PosePlanner::begin_attempt() {
    const Attempt& attempt = attempts.at(attempt_);
    least_margin_ = attempt.margin * costs_.body().width();
    deadline_ = costs_.work() + attempt.work;
    const PoseTree::Limits limits{least_margin_, attempt.most_cusps};
    from_start_.emplace(costs_, start_, false, goal_, to_goal_, limits);
    from_goal_.emplace(costs_, goal_, true, start_, to_start_, limits);
}

PosePlanner::Status PosePlanner::search(long work) {
    for (const long before = costs_.work(); status_ == Status::searching && costs_.work() - before < work;) {
        if (waypoints_.empty()) {
            grow_trees();
        } else {
            shorten();
        }
    }
    return status_;
}

void PosePlanner::grow_trees() {
    constexpr std::size_t most_nodes = 1'000'000;  // about 100 MB
    // The tree that is more shut in gets three turns in four.
    const bool is_starts_turn = (from_start_->coarse_frontier() < from_goal_->coarse_frontier()) == (++turns_ % 4 != 0);
    PoseTree& tree = is_starts_turn ? *from_start_ : *from_goal_;
    const PoseTree& other = is_starts_turn ? *from_goal_ : *from_start_;
    const PoseTree::Node* node = tree.grow(cost_);
    if (node != nullptr) {
        const PoseTree::Node* partner = other.partner_for(node->pose);
        if (partner == nullptr && tree.coarse_frontier() > 0) partner = &other.root();
        if (partner != nullptr) try_link(is_starts_turn ? *node : *partner, is_starts_turn ? *partner : *node);
    }
    if (node != nullptr && costs_.work() < deadline_ && tree.size() + other.size() < most_nodes) return;

    if (!std::isinf(cost_)) {
        waypoints_.push_back({start_, 0, 0, {}});
    } else if (++attempt_ < attempts.size()) {
        begin_attempt();
    } else {
        status_ = Status::exhausted;
    }
}

void PosePlanner::try_link(const PoseTree::Node& from, const PoseTree::Node& to) {
    constexpr long polishing = 40'000;  // the work that it goes on for, in case there is a better way
    const ArcCosts::Link link =
        costs_.link(from.pose, from.arc, to.pose, to.arc, least_margin_, cost_ - from.cost - to.cost);
    if (std::isinf(link.cost)) return;
    if (std::isinf(cost_)) deadline_ = costs_.work() + polishing;
    cost_ = from.cost + link.cost + to.cost;
    path_ = from_start_->arcs_of(from);
    for (const Arcs& arcs : {link.arcs, from_goal_->arcs_of(to)}) {
        path_.insert(path_.end(), arcs.begin(), arcs.end());
    }
}

/// Each call finds the cheapest way to the end of one more arc: along that arc, or by a link from an earlier one.
void PosePlanner::shorten() {
    constexpr std::size_t longest_cut = 40;  // arcs
    const std::size_t index = waypoints_.size() - 1;
    if (index == path_.size()) {
        path_.clear();
        for (std::size_t at = index; at > 0; at = waypoints_[at].previous) {
            path_.insert(path_.begin(), waypoints_[at].arcs.begin(), waypoints_[at].arcs.end());
        }
        status_ = Status::found;
        return;
    }
    const auto arrival = [](const Waypoint& waypoint) { return waypoint.arcs.empty() ? Arc() : waypoint.arcs.back(); };
    const Arc& arc = path_[index];
    const Arc after = index + 1 < path_.size() ? path_[index + 1] : Arc();
    const Waypoint& last = waypoints_.back();
    Waypoint next{arc.end_from(last.pose), 0, index, {arc}};
    double least = last.cost + costs_.between(arrival(last), arc) + costs_.of(arc) + costs_.between(arc, after);
    for (std::size_t from = index - std::min(index, longest_cut); from < index; ++from) {
        const Waypoint& earlier = waypoints_[from];
        ArcCosts::Link link =
            costs_.link(earlier.pose, arrival(earlier), next.pose, after, least_margin_, least - earlier.cost - 1e-6);
        if (std::isinf(link.cost)) continue;
        least = earlier.cost + link.cost;
        next.previous = from;
        next.arcs = std::move(link.arcs);
    }
    next.cost = least - costs_.between(arrival(next), after);
    waypoints_.push_back(std::move(next));
}

}  // namespace simrob::navigation
