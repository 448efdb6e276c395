// Drives any robot along the clear arc that is nearest to the one asked for, and backs or turns out of dead ends.
#pragma once

#include <algorithm>
#include <cmath>
#include <simrob/helpers/obstacles.hpp>
#include <vector>

namespace simrob {
inline namespace sdk1 {

class Pilot {
public:
    /// `margin` is the room to keep around the robot. `robot` must outlive the pilot.
    Pilot(const Robot& robot, double speed, double margin)
        : robot_(robot),
          body_(robot.description()),
          speed_(std::min(speed, body_.max_speed)),
          margin_(margin),
          radius_(robot.steers() ? body_.wheelbase / std::tan(body_.max_steer) : (body_.max_y - body_.min_y) * 0.6) {
        if (speed <= 0 || margin < 0)
            throw std::invalid_argument("the speed must be more than 0, and distances not negative");
    }

    /// The radius of the tightest arc that it drives.
    double radius() const { return radius_; }
    /// How far along an arc it looks.
    double look_ahead() const { return std::max(1.6 * radius_, 2 * speed_); }
    /// Obstacles farther from the origin than this make no difference.
    double horizon() const { return look_ahead() + std::hypot(body_.max_x, body_.max_y) + margin_; }
    bool is_escaping() const { return escape_side_ != 0; }

    /// `escape_side` is the way to turn out of a dead end: 1 for left, -1 for right, or 0 for the more open one.
    Command drive(const std::vector<Point2>& obstacles, double wanted_curvature, int escape_side = 0) {
        const Arc best = best_arc(obstacles, std::clamp(wanted_curvature, -1 / radius_, 1 / radius_));
        const double needed =
            is_escaping() ? std::max(0.5 * look_ahead() / (1 + patience_spent_), radius_ / 2) : radius_ / 4;
        if (best.clear_length >= needed) {
            escape_side_ = 0;
            patience_spent_ = 0;
            curvature_ = best.curvature;
            const double sharpness = std::abs(best.curvature) * radius_;
            const double share = std::min(0.15 + best.clear_length / look_ahead(), 1 - 0.5 * sharpness);
            return arc(robot_, speed_ * share, best.curvature);
        }
        if (!is_escaping()) escape_side_ = escape_side != 0 ? escape_side : more_open_side(obstacles);
        patience_spent_ += 0.2 * robot_.period();
        return escape(obstacles);
    }

private:
    struct Arc {
        double curvature = 0;
        double clear_length = 0;
    };

    double distance_to_body(const Point2& point) const {
        const double dx = std::max({body_.min_x - point.x, point.x - body_.max_x, 0.0});
        const double dy = std::max({body_.min_y - point.y, point.y - body_.max_y, 0.0});
        return std::sqrt(dx * dx + dy * dy);
    }

    /// The share of a move that can be made before anything comes within the margin, or closer if it already is.
    double clear_share(const std::vector<Point2>& obstacles, double distance, double turn) const {
        double keep = margin_;
        for (const Point2& point : obstacles) {
            keep = std::min(keep, std::max(0.8 * distance_to_body(point), 0.2 * margin_));
        }
        constexpr int steps = 16;
        for (int step = 1; step <= steps; ++step) {
            const double share = std::pow(static_cast<double>(step) / steps, 1.5);  // finer near the robot
            const double cos = std::cos(share * turn);
            const double sin = std::sin(share * turn);
            const Point2 at =
                turn == 0 ? Point2{share * distance, 0} : Point2{distance / turn * sin, distance / turn * (1 - cos)};
            for (const Point2& point : obstacles) {
                const Point2 offset{point.x - at.x, point.y - at.y};
                const double then =
                    distance_to_body({cos * offset.x + sin * offset.y, cos * offset.y - sin * offset.x});
                if (then <= keep && then < distance_to_body(point))
                    return std::pow(static_cast<double>(step - 1) / steps, 1.5);
            }
        }
        return 1;
    }

    Arc best_arc(const std::vector<Point2>& obstacles, double wanted) const {
        Arc best;
        double best_score = -HUGE_VAL;
        constexpr int fan = 8;
        for (int i = -fan - 1; i <= fan; ++i) {
            const double curvature = i < -fan ? wanted : i * std::abs(i) / (radius_ * fan * fan);
            constexpr double quarter_turn = 1.6;
            const double length = std::min(look_ahead(), quarter_turn / std::max(std::abs(curvature), 1e-9));
            const double share = clear_share(obstacles, length, length * curvature);
            const double score =
                share - radius_ * (0.6 * std::abs(curvature - wanted) + 0.1 * std::abs(curvature - curvature_));
            if (score > best_score) best = {curvature, share * length};
            best_score = std::max(best_score, score);
            if (i < -fan && share == 1) break;
        }
        return best;
    }

    static int more_open_side(const std::vector<Point2>& obstacles) {
        double crowding = 0;  // positive if the left is more crowded
        for (const Point2& point : obstacles) {
            if (point.x > 0) crowding += std::copysign(1 / (point.x * point.x + point.y * point.y), point.y);
        }
        return crowding > 0 ? -1 : 1;
    }

    /// Turns the nose towards the escape side: on the spot if it can, or else to and fro.
    Command escape(const std::vector<Point2>& obstacles) {
        const double slow = std::min(speed_ / 2, radius_ / 2);
        if (!robot_.steers() && clear_share(obstacles, 0, 0.4 * escape_side_) == 1) {
            return turn(0, escape_side_ * std::min(speed_ / radius_ / 2, 1.5));
        }
        for (int attempt = 0; attempt < 2; ++attempt, shunt_direction_ = -shunt_direction_) {
            for (const double curvature : {shunt_direction_ * escape_side_ / radius_, 0.0}) {
                const double distance = shunt_direction_ * radius_ / 6;
                if (clear_share(obstacles, distance, distance * curvature) == 1)
                    return arc(robot_, shunt_direction_ * slow, curvature);
            }
        }
        escape_side_ = -escape_side_;
        return arc(robot_, 0, 0);
    }

    const Robot& robot_;
    const SimrobRobot& body_;
    double speed_;
    double margin_;
    double radius_;
    double curvature_ = 0;  ///< of the last arc; it is favoured, so that the choice does not flicker
    int escape_side_ = 0;   ///< 0 unless it is escaping
    int shunt_direction_ = -1;
    double patience_spent_ = 0;  ///< the longer an escape takes, the shorter the way out that it accepts
};

}  // namespace sdk1
}  // namespace simrob
