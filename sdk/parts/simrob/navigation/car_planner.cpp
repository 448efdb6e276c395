#include <queue>
#include <simrob/navigation/car_planner.hpp>
#include <unordered_set>

namespace simrob::navigation {
namespace {

constexpr int points_in_an_arc = 3;

class CarSearch {
public:
    CarSearch(Vec goal, double within, const Footprint& body, const DistanceField& clearance, const Grid<float>& guide)
        : goal_(goal),
          within_(within),
          body_(body),
          clearance_(clearance),
          guide_(guide),
          radius_(1.15 * body.turning_radius),  // some steering is kept in hand for corrections
          arc_length_(std::max(0.22 * radius_, 3 * clearance.cell_size)) {}

    std::vector<Leg> run(const Pose& start, int direction) {
        constexpr std::size_t most_nodes = 70'000;  // so that a hopeless search ends well within a step's budget
        nodes_.push_back({start, 0, 0, direction, 0, 0, room_around(body_, start, clearance_)});
        open_.emplace(0, 0);
        while (!open_.empty() && nodes_.size() < most_nodes) {
            const std::size_t index = open_.top().second;
            open_.pop();
            if (index > 0 && is_at_goal(nodes_[index].pose)) return legs_to(index);
            if (!tried_.insert(key_of(nodes_[index])).second) continue;
            for (const int way : {1, -1}) {
                for (const double lock : {0.0, -0.5, 0.5, -1.0, 1.0}) {
                    extend(index, way, lock);
                }
            }
        }
        return {};
    }

private:
    struct Node {
        Pose pose;
        std::size_t parent;
        double cost;
        int direction;  ///< this and the next two describe the arc from the parent
        double lock;    ///< the share of the tightest curve, to the left
        int points;
        double room;
    };

    bool is_at_goal(const Pose& pose) const { return (pose.at - goal_).norm() < within_; }

    Pose along_arc(const Pose& from, int direction, double lock, int point) const {
        const double distance = direction * arc_length_ * point / points_in_an_arc;
        return from.after(distance, distance * lock / radius_);
    }

    std::uint64_t key_of(const Node& node) const {
        constexpr int headings = 48;
        const Vec place = clearance_.cell_size / (0.7 * arc_length_) * clearance_.coordinates(node.pose.at);
        const auto heading = static_cast<std::uint64_t>((node.pose.yaw() / (2 * M_PI) + 0.5) * headings) % headings;
        return static_cast<std::uint64_t>(std::abs(place.x)) << 40U |
               static_cast<std::uint64_t>(std::abs(place.y)) << 16U | heading << 1U | (node.direction < 0 ? 1U : 0U);
    }

    void extend(std::size_t index, int direction, double lock) {
        const Node& from = nodes_[index];
        const double least_room = 0.1 * body_.width();
        const double ample_room = 0.6 * body_.width();
        Node next{from.pose, index, from.cost, direction, lock, 0, from.room};
        while (next.points < points_in_an_arc && (next.points == 0 || !is_at_goal(next.pose))) {
            next.pose = along_arc(from.pose, direction, lock, ++next.points);
            const double room = room_around(body_, next.pose, clearance_);
            if (room < least_room && room < next.room) return;  // a car that starts too near something may leave
            next.room = room;
            const double nearness = std::max(1 - room / ample_room, 0.0);
            next.cost += arc_length_ / points_in_an_arc *
                         ((direction > 0 ? 1 : 2) + 6 * nearness * nearness + 0.15 * std::abs(lock));
        }
        next.cost += direction == -from.direction ? radius_ : 0.3 * arc_length_ * std::abs(lock - from.lock);
        const double left = is_at_goal(next.pose) ? 0 : guide_.at(next.pose.at, HUGE_VALF);
        if (std::isinf(left) && next.room >= least_room) return;
        if (left > 0 && tried_.contains(key_of(next))) return;
        open_.emplace(next.cost + 1.3 * (std::isinf(left) ? 0 : left), nodes_.size());
        nodes_.push_back(next);
    }

    std::vector<Leg> legs_to(std::size_t last) const {
        std::vector<std::size_t> chain;
        for (std::size_t index = last; index > 0; index = nodes_[index].parent) {
            chain.push_back(index);
        }
        std::vector<Leg> legs;
        std::vector<Vec> points{nodes_.front().pose.at};
        while (!chain.empty()) {
            const Node& node = nodes_[chain.back()];
            chain.pop_back();
            for (int point = 1; point <= node.points; ++point) {
                points.push_back(along_arc(nodes_[node.parent].pose, node.direction, node.lock, point).at);
            }
            if (!chain.empty() && nodes_[chain.back()].direction == node.direction) continue;
            legs.push_back({Path(points), node.direction});
            points = {node.pose.at};
        }
        return legs;
    }

    using Entry = std::pair<double, std::size_t>;  // the cost of the whole way as foreseen, and a node

    Vec goal_;
    double within_;
    const Footprint& body_;
    const DistanceField& clearance_;
    const Grid<float>& guide_;
    double radius_;
    double arc_length_;
    std::vector<Node> nodes_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    std::unordered_set<std::uint64_t> tried_;
};

}  // namespace

double room_around(const Footprint& body, const Pose& pose, const DistanceField& clearance) {
    // Discs along the middle cover the sides, and the corners are tried by themselves.
    const double half_width = body.width() / 2;
    const double middle = (body.least.y + body.most.y) / 2;
    const double span = std::max(body.length() - body.width(), 0.0);
    const int gaps = 1 + static_cast<int>(span / (0.7 * half_width));
    double room = HUGE_VAL;
    for (int disc = 0; disc <= gaps; ++disc) {
        const Vec centre{(body.least.x + body.most.x - span) / 2 + span * disc / gaps, middle};
        room = std::min(room, interpolate(clearance, pose.to_outer(centre)) - half_width);
    }
    if (room > 2 * half_width) return room;
    for (const Vec corner : {body.least, body.most, Vec{body.least.x, body.most.y}, Vec{body.most.x, body.least.y}}) {
        room = std::min(room, interpolate(clearance, pose.to_outer(corner)));
    }
    return room;
}

std::vector<Leg> find_car_way(const Pose& start, int direction, Vec goal, double within, const Footprint& body,
                              const DistanceField& clearance, const Grid<float>& guide) {
    return CarSearch(goal, within, body, clearance, guide).run(start, direction);
}

}  // namespace simrob::navigation
