#include "core/people/steering.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

// Fitted to measured corridors and a bottleneck; see docs/results.md.
constexpr double view_ahead = 1.3;       // m to the middle of the disc that a walker heeds
constexpr double view_radius = 1.2;      // m
constexpr double open_time_gap = 0.2;    // s; kept to whoever is straight ahead
constexpr double file_time_gap = 0.6;    // s; the same where walls leave no room to step aside
constexpr double elbow_room = 0.2;       // m
constexpr double insisting_speed = 0.6;  // m/s; of one who has the right of way
// The weights of each urge, against 1 for the way that they want to go.
constexpr double spread_gain = 0.6;
constexpr double swerve_gain = 0.5;
constexpr double wall_gain = 0.4;
constexpr double storey = 1.5;  // m; those farther above or below are on another floor

Vec2 left_of(const Vec2& direction) {
    return {-direction.y(), direction.x()};
}

/// The unit vector from one to the other, even if they are in the same spot.
Vec2 direction_between(const Pedestrian& self, const Pedestrian& other, double distance) {
    if (distance > 1e-6) return (other.position - self.position) / distance;
    const double angle = self.person + other.person;
    return (self.person < other.person ? 1 : -1) * Vec2(std::cos(angle), std::sin(angle));
}

bool is_company(const Pedestrian& self, const Pedestrian& other) {
    return other.person != self.person && std::abs(other.level - self.level) < storey;
}

double time_gap_between(std::span<const Wall> walls, const Pedestrian& self) {
    constexpr double narrow = 0.7;  // m of room for their centre, as in a door of 1 m
    constexpr double wide = 1.35;
    std::array<double, 2> room{infinity, infinity};
    for (const Wall& wall : walls) {
        // A little into the wall, which has the floor on its right; or one who touches it could not tell its side.
        const Vec2 offset =
            wall.nearest_to(self.position) - self.position + 0.01 * left_of(wall.to - wall.from).normalized();
        const double left = cross(self.heading, offset);
        if (4 * left * left < offset.squaredNorm() || std::abs(wall.level - self.level) > storey) continue;
        double& side = room.at(left > 0 ? 0 : 1);
        side = std::min(side, offset.squaredNorm());
    }
    const double width = std::sqrt(room[0]) + std::sqrt(room[1]);
    return std::lerp(file_time_gap, open_time_gap, std::clamp((width - narrow) / (wide - narrow), 0.0, 1.0));
}

class NeighbourScan {
public:
    NeighbourScan(const Pedestrian& self, double free_speed, const Neighbourhood& neighbourhood, const Gait& gait)
        : self_(self),
          neighbourhood_(neighbourhood),
          free_speed_(free_speed),
          usual_speed_(free_speed * pace_in_crowd(gait.density)),
          time_gap_(time_gap_between(neighbourhood.walls, self)),
          frustration_(gait.frustration),
          is_stuck_(gait.is_stuck()),
          behind_(self.radius + neighbourhood.widest + elbow_room) {}

    /// Sifting has no branches, since the processor would guess them wrong half the time.
    void look() {
        const double front = view_ahead + view_radius;
        const Vec2 focus = self_.position + view_ahead * self_.heading;
        std::array<const Pedestrian*, 256> sifted;
        std::size_t count = 0;
        neighbourhood_.grid.around(
            self_.position + self_.heading * (front - behind_) / 2, std::max((front + behind_) / 2, behind_),
            [&](const Pedestrian& other) {
                const double outside = std::min((other.position - focus).squaredNorm() - view_radius * view_radius,
                                                (other.position - self_.position).squaredNorm() - behind_ * behind_);
                sifted[count] = &other;
                count = std::min(count + static_cast<std::size_t>(outside < 0), sifted.size() - 1);
            });
        for (const Pedestrian* other : std::span(sifted).first(count)) {
            if (!is_company(self_, *other)) continue;
            const Vec2 offset = other->position - self_.position;
            const double weight = 1 - (other->position - focus).squaredNorm() / (view_radius * view_radius);
            see(*other, offset.dot(self_.heading), cross(self_.heading, offset), std::max(weight, 0.0),
                offset.squaredNorm());
        }
    }

    /// Over the part of the view that no wall cuts off.
    double density() const {
        const Vec2 middle = self_.position + view_ahead * self_.heading;
        double nearest = view_radius;
        for (const Wall& wall : neighbourhood_.walls) {
            if (std::abs(wall.level - self_.level) < storey)
                nearest = std::min(nearest, (wall.nearest_to(middle) - middle).norm());
        }
        const double open_share = 1 - 0.45 * std::pow(1 - nearest / view_radius, 2);
        return crowding_ / (open_share * pi * view_radius * view_radius / 2);
    }
    const Vec2& shove() const { return shove_; }

    Vec2 direction() {
        Vec2 sum = self_.heading + left_of(self_.heading) * std::clamp(swerve_gain * swerve_, -1.0, 1.0) +
                   spread_gain * spread_;
        sum += self_.heading * std::max(0.3 - sum.dot(self_.heading), 0.0);  // nobody turns back
        return (is_stuck_ ? sum : clear_of_walls(sum)).normalized();
    }

    /// The most that those in the way allow.
    double speed_limit(const Vec2& direction) const {
        double limit = infinity;
        for (const auto& [other, touch] : std::span(close_).first(close_count_)) {
            const Vec2 offset = other->position - self_.position;
            const double along = offset.dot(direction);
            const double side = cross(direction, offset);
            if (along <= 0 || std::abs(side) >= touch) continue;
            const double gap = along - std::sqrt(touch * touch - side * side);
            limit = std::min(limit, std::max(gap / time_gap_, least_speed_against(*other, offset)));
        }
        return limit;
    }

private:
    /// Those who have long got nowhere squeeze past oncomers, and later past any who cross their way. So only those who
    /// all go one way can keep each other waiting for good, and the first of them is free.
    double slimness_towards(const Pedestrian& other, bool is_oncoming) const {
        const double patience = is_oncoming ? 1 : 5;  // s
        if (frustration_ <= patience || !other.is_walking() || other.heading.dot(self_.heading) > 0.7) return 1;
        return std::max(1 - (frustration_ - patience) / 3, 0.0);
    }

    void see(const Pedestrian& other, double along, double side, double weight, double squared_distance) {
        if (is_stuck_ && !other.is_walking()) return neighbourhood_.jostled.push_back(other.person);
        const bool is_oncoming = other.heading.dot(self_.heading) < -0.3;
        const double touch = (self_.radius + other.radius) * slimness_towards(other, is_oncoming);
        if (other.is_walking()) crowding_ += is_oncoming ? weight / 2 : weight;
        if (along > 0) anticipate(other, along, side, touch, is_oncoming);
        const double stopping = touch + time_gap_ * usual_speed_;
        if (squared_distance < stopping * stopping && close_count_ < close_.size())
            close_.at(close_count_++) = {&other, touch};
        if (squared_distance >= (touch + elbow_room) * (touch + elbow_room)) return;

        const double distance = std::sqrt(squared_distance);
        const Vec2 towards = direction_between(self_, other, distance);
        spread_ -= towards * std::min(1 - (distance - touch) / elbow_room, 1.0);
        if (!other.is_walking()) neighbourhood_.jostled.push_back(other.person);
        if (distance < touch) shove_ -= towards * (touch - distance) * (other.is_walking() ? 0.5 : 0.1);
    }

    /// Swerves from where the other will be when they meet. In doubt, oncomers keep to the right.
    void anticipate(const Pedestrian& other, double along, double side, double touch, bool is_oncoming) {
        const double closing = usual_speed_ - other.velocity.dot(self_.heading);
        if (closing < 0.2) return;
        const double side_then = side + cross(self_.heading, other.velocity) * std::min(along / closing, 1.0);
        const double lane = touch + elbow_room;
        if (std::abs(side_then) >= lane) return;
        const double urge = (1 - std::abs(side_then) / lane) * std::min(closing / free_speed_, 1.5);
        swerve_ += side_then > (is_oncoming ? -0.05 : 0) ? -urge : urge;
    }

    /// Of two who are in each other's way, the one who is less squarely behind the other goes first.
    double least_speed_against(const Pedestrian& other, const Vec2& offset) const {
        if (!other.is_walking()) return std::max(0.4 * free_speed_, insisting_speed);
        const double mine = self_.heading.dot(offset);
        const double theirs = -other.heading.dot(offset);
        const bool goes_first = theirs > 0 && std::pair(mine, self_.person) < std::pair(theirs, other.person);
        return goes_first ? insisting_speed : 0;
    }

    /// Keeps a little off walls.
    Vec2 clear_of_walls(const Vec2& direction) {
        const double excess = std::max(self_.radius - neighbourhood_.wall_clearance - 0.02, 0.0);
        Vec2 push = Vec2::Zero();
        for (const Wall& wall : neighbourhood_.walls) {
            const Vec2 away = self_.position - wall.nearest_to(self_.position);
            if (away.squaredNorm() > std::pow(excess + elbow_room, 2) || std::abs(wall.level - self_.level) > storey)
                continue;
            const double distance = away.norm();
            if (distance < 1e-3) continue;  // the surface itself deflects them
            const Vec2 normal = away / distance;
            const double nearness = std::min(1 - (distance - excess) / elbow_room, 1.0);
            push += normal * std::max(nearness - push.dot(normal), 0.0);  // two edges of one corner count once
            if (distance < excess) shove_ += normal * (excess - distance) / 2;
        }
        return direction + wall_gain * push;
    }

    const Pedestrian& self_;
    const Neighbourhood& neighbourhood_;
    double free_speed_;
    double usual_speed_;  ///< in this crowd
    double time_gap_;
    double frustration_;
    bool is_stuck_;
    double behind_;  ///< how far they feel others all round

    double crowding_ = 0;
    double swerve_ = 0;  ///< to the left
    Vec2 spread_ = Vec2::Zero();
    Vec2 shove_ = Vec2::Zero();
    struct Close {
        const Pedestrian* other;
        double touch;
    };
    std::array<Close, 32> close_;
    std::size_t close_count_ = 0;
};

}  // namespace

double pace_in_crowd(double density) {
    static constexpr auto curve = std::to_array<std::pair<double, double>>(
        {{0.65, 1}, {1.2, 0.9}, {1.72, 0.7}, {2.08, 0.5}, {2.95, 0.26}, {5, 0.15}});
    const auto* const above = std::ranges::upper_bound(curve, density, {}, &std::pair<double, double>::first);
    if (above == curve.begin()) return 1;
    if (above == curve.end()) return curve.back().second;
    const auto [least, pace] = above[-1];
    return pace + (above->second - pace) * (density - least) / (above->first - least);
}

/// It meets Weidmann's speeds on stairs of 31 degrees: 0.61 m/s up and 0.69 m/s down, for 1.34 m/s on the level.
double pace_on_slope(double slope) {
    constexpr double steepest = 0.9;
    return 1 / (1 + (slope > 0 ? 3.3 : 2.6) * std::min(slope * slope, steepest * steepest));
}

Vec2 skirting(const Vec2& heading, const Vec2& towards_point) {
    constexpr double berth = 1.5;  // m
    const double distance = towards_point.norm();
    if (distance > berth || distance < 1e-3 || heading.dot(towards_point) <= 0) return heading;
    const Vec2 towards = towards_point / distance;
    return (left_of(towards) * (cross(towards, heading) < 0 ? -1 : 1) - towards * (1 - distance / berth)).normalized();
}

Steering steer(const Pedestrian& self, double free_speed, const Neighbourhood& neighbourhood, Gait& gait) {
    constexpr double acceleration = 3;  // m/s^2
    constexpr double smoothing = 0.2;
    NeighbourScan lookout(self, free_speed, neighbourhood, gait);
    lookout.look();
    gait.density += smoothing * (lookout.density() - gait.density);
    const Vec2 direction = lookout.direction();
    gait.speed = std::min({free_speed * pace_in_crowd(gait.density), lookout.speed_limit(direction),
                           gait.speed + acceleration * decision_period});
    return {gait.speed * direction, lookout.shove()};
}

Vec2 make_way(const Pedestrian& self, const Neighbourhood& neighbourhood) {
    Vec2 shove = Vec2::Zero();
    neighbourhood.grid.around(self.position, self.radius + neighbourhood.widest, [&](const Pedestrian& other) {
        const double distance = (other.position - self.position).norm();
        const double overlap = self.radius + other.radius - distance;
        if (overlap < 2e-3 || !is_company(self, other)) return;
        const Vec2 away = -direction_between(self, other, distance);
        if (!other.is_walking()) neighbourhood.jostled.push_back(other.person);
        // Aside, so as not to be driven along.
        const Vec2 aside = left_of(other.heading) * (cross(other.heading, away) < 0 ? -1 : 1);
        shove += overlap * (away / 2 + aside);
    });
    return shove;
}

}  // namespace simrob::host
