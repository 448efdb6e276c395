#include <simrob/navigation/pose_tree.hpp>

namespace simrob::navigation {
namespace {

/// Along and across the root's heading in robot widths, and in radians. A car that shuffles sideways gains only
/// millimetres with each move, so the finest cells are thin.
constexpr std::array<std::array<double, 3>, 8> cell_sizes{{{0.6, 0.6, 0.35},
                                                           {0.25, 0.25, 0.17},
                                                           {0.1, 0.1, 0.08},
                                                           {0.05, 0.04, 0.04},
                                                           {0.03, 0.015, 0.02},
                                                           {0.02, 0.006, 0.012},
                                                           {0.015, 0.0025, 0.008},
                                                           {0.01, 0.001, 0.005}}};

/// The lowest bits of the nearest whole number.
std::uint64_t low_bits(double value, unsigned count) {
    return static_cast<std::uint64_t>(std::llround(value)) & ((std::uint64_t{1} << count) - 1);
}

}  // namespace

Vec middle_of(const Footprint& body) {
    const double radius = std::min(body.width(), body.length()) / 2;
    return {std::min(std::max(0.0, body.least.x + radius), body.most.x - radius), (body.least.y + body.most.y) / 2};
}

PoseTree::PoseTree(ArcCosts& costs, const Pose& root, bool is_goal, const Pose& target, const Grid<float>& guide,
                   const Limits& limits)
    : costs_(costs), is_goal_(is_goal), target_(target), guide_(guide), limits_(limits), width_(costs.body().width()) {
    nodes_.push_back({root, {}});
    enqueue(nodes_.front(), 0, 0);
}

std::uint64_t PoseTree::cell_of(const Node& node, std::size_t grid) const {
    const auto& [along, across, turn] = cell_sizes[grid];
    const Vec place = 1 / width_ * root().pose.to_inner(node.pose.at);
    const Vec ahead = root().pose.turn_in(node.pose.ahead);
    return low_bits(place.x / along, 18) << 44U | low_bits(place.y / across, 20) << 24U |
           low_bits(ahead.x / turn, 10) << 14U | low_bits(ahead.y / turn, 10) << 4U | low_bits(node.arc.direction(), 2);
}

std::uint64_t PoseTree::district_of(Vec place) const {
    return low_bits(place.x / (1.5 * width_), 32) << 32U | low_bits(place.y / (1.5 * width_), 32);
}

bool PoseTree::enqueue(const Node& node, std::uint32_t index, std::size_t grid) {
    for (; grid <= node.finest; ++grid) {
        if (grids_[grid].taken.contains(cell_of(node, grid))) continue;
        grids_[grid].open.emplace(node.estimate, index);
        return true;
    }
    return false;
}

const PoseTree::Node* PoseTree::grow(double limit) {
    while (true) {
        std::size_t grid = grid_count;
        for (std::size_t i = 0; i < grid_count; ++i) {
            if (!grids_[i].open.empty() && (grid == grid_count || grids_[i].served < grids_[grid].served)) grid = i;
        }
        if (grid == grid_count) return nullptr;
        const std::uint32_t index = grids_[grid].open.top().second;
        grids_[grid].open.pop();
        const Node& node = nodes_[index];
        if (node.cost + (target_.at - node.pose.at).norm() >= limit) continue;
        if (grids_[grid].taken.contains(cell_of(node, grid))) {
            enqueue(node, index, grid + 1);
            continue;
        }
        for (std::size_t finer = grid; finer < grid_count; ++finer) {
            grids_[finer].taken.insert(cell_of(node, finer));
        }
        grids_[grid].served += std::pow(2, grid);
        districts_[district_of(node.pose.at)].push_back(index);
        branch(index, grid);
        return &node;
    }
}

void PoseTree::branch(std::uint32_t index, std::size_t grid) {
    const double margin = costs_.margin_at(nodes_[index].pose);
    const bool is_coarse = grid < 3;
    const double stride = (grid == 0 ? 0.8 : is_coarse ? 0.4 : 0.25) * width_;
    for (const double direction : {1, -1}) {
        const bool is_open = try_move(index, margin, {direction * stride, 0});
        if (!costs_.body().is_car()) {
            try_move(index, margin, {0, direction * (is_coarse ? M_PI / 8 : M_PI / 32)});
            continue;
        }
        const double gentle = is_coarse ? 0.5 : 0.25;
        for (const double lock : {1.0, -1.0, gentle, -gentle}) {
            if (std::abs(lock) == 1 || is_open)
                try_move(index, margin, {direction * stride, direction * stride * lock / costs_.radius()});
        }
    }
}

bool PoseTree::try_move(std::uint32_t index, double margin, const Arc& move) {
    const Pose& from = nodes_[index].pose;
    const double stride = std::abs(move.distance) + width_ * std::abs(move.turn);
    const double shortest = 0.01 * width_ / stride;  // as a share of the move
    if (margin < limits_.least_margin) {
        // A robot that is already too near something may leave.
        const Arc way_out{move.distance, move.turn, 0.9 * margin};
        const double free = costs_.free_share(from, way_out, way_out.margin);
        for (const double share : {free, 0.8 * free, 0.5 * free}) {
            if (share > shortest && costs_.margin_at(move.part(share).end_from(from)) > 1.1 * margin)
                add_child(index, way_out.part(share), grid_count - 1);
        }
        return free == 1;
    }
    // A move that meets something ends there. With a narrower margin it may get farther.
    double reached = 0;
    Arc arc = move;
    for (const double step : margin_steps) {
        if (step * width_ > margin || step * width_ < limits_.least_margin) continue;
        arc.margin = step * width_;
        const double free = costs_.free_share(from, arc, arc.margin);
        if (free == 1) {
            add_child(index, arc, margin >= 0.5 * width_ ? 1 : step == margin_steps.front() ? 2 : 4);
            return true;
        }
        if (free < reached + shortest || step == margin_steps.front()) continue;
        reached = free;
        add_child(index, arc.part(free - 0.02 * shortest), grid_count - 1);
    }
    // Steering the other way in the middle of a move shifts a car sideways.
    if (reached > 2 * shortest) add_child(index, arc.part(reached / 2), grid_count - 1);
    return false;
}

void PoseTree::add_child(std::uint32_t parent, const Arc& move, std::size_t finest) {
    const Node& from = nodes_[parent];
    Node node{move.end_from(from.pose), is_goal_ ? move.part(-1) : move};
    node.parent = parent;
    node.finest = static_cast<std::uint8_t>(finest);
    node.cusps = from.cusps + (from.arc.distance * node.arc.distance < 0 ? 1 : 0);
    node.cost = from.cost + costs_.between(from.arc, node.arc) + costs_.of(node.arc);
    const double way = guide_.at(node.pose.to_outer(middle_of(costs_.body())), HUGE_VALF);
    if (std::isinf(way) || node.cusps > limits_.most_cusps) return;
    // More than it can be at best, which makes the search much quicker and the way hardly worse.
    const double turning = costs_.radius() * std::abs(node.pose.turn_in(target_.ahead).bearing());
    node.estimate = node.cost + 2 * std::max(way, turning);
    if (enqueue(node, static_cast<std::uint32_t>(nodes_.size()), 0)) nodes_.push_back(node);
}

const PoseTree::Node* PoseTree::partner_for(const Pose& pose) const {
    constexpr std::size_t most_in_a_district = 40;
    const Node* best = nullptr;
    double least = HUGE_VAL;
    for (const double x : {-1.5, 0.0, 1.5}) {
        for (const double y : {-1.5, 0.0, 1.5}) {
            const auto district = districts_.find(district_of(pose.at + width_ * Vec{x, y}));
            if (district == districts_.end()) continue;
            const std::vector<std::uint32_t>& members = district->second;
            const std::size_t stride = 1 + members.size() / most_in_a_district;
            for (std::size_t i = nodes_.size() % stride; i < members.size(); i += stride) {
                // One arc joins two poses if the chord lies along their mean heading, and is long enough for the turn.
                const Node& node = nodes_[members[i]];
                const Vec chord = node.pose.at - pose.at;
                const double aside = std::abs(chord.dot((node.pose.ahead + pose.ahead).unit().left()));
                const double turning = costs_.radius() * (node.pose.ahead - pose.ahead).norm();
                const double needed = turning + 2 * std::sqrt(costs_.radius() * aside);
                const double cost = 0.2 * node.cost + needed + 5 * std::max(needed - chord.norm(), 0.0) + chord.norm();
                if (cost >= least) continue;
                least = cost;
                best = &node;
            }
        }
    }
    return best;
}

Arcs PoseTree::arcs_of(const Node& node) const {
    Arcs arcs;
    for (const Node* at = &node; at != &root(); at = &nodes_[at->parent]) {
        arcs.push_back(at->arc);
    }
    if (!is_goal_) std::reverse(arcs.begin(), arcs.end());
    return arcs;
}

}  // namespace simrob::navigation
