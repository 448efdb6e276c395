// Runs a workload in MuJoCo:  mujoco_driver MODEL.xml TICKS BEAMS RANGE, where a buggy has 0 beams.
//
// Robot i has the site i, at its scanner. A buggy has one robot, whose five sites are its sonars.
#include <mujoco/mujoco.h>

#include <array>
#include <numbers>
#include <string>

#include "rule.hpp"
#include "tally.hpp"

namespace {

constexpr double pi = std::numbers::pi;
constexpr int steps_a_tick = 10;

class Robot {
public:
    Robot(const mjModel& model, mjData& data, std::ptrdiff_t index, int beams, double range)
        : model_(model),
          data_(data),
          index_(index),
          body_(model.site_bodyid[index]),
          is_buggy_(beams == 0),
          range_(range),
          rule_(is_buggy_, bearings_for(beams)) {
        for (const double bearing : bearings_for(beams)) {
            if (!is_buggy_) add_ray(bearing, 0);
            for (int ray = 0; is_buggy_ && ray < 9; ++ray) {
                const auto [row, column] = std::div(ray, 3);
                add_ray(bearing + (column - 1) * pi / 12, (row - 1) * pi / 36);
            }
            ranges_.push_back(range);
        }
        directions_.resize(3 * rays_.size());
        distances_.resize(rays_.size());
        geoms_.resize(rays_.size());
    }

    void tick(bench::Tally& tally) {
        is_buggy_ ? ping() : scan();
        const mjtNum* velocity = data_.qvel + model_.body_dofadr[body_];
        const double speed = std::hypot(velocity[0], velocity[1]);
        const bench::Move move = rule_.decide(ranges_.data(), {speed, velocity[5]});
        is_buggy_ ? steer(move) : turn(move);
        ++tally.scans;
        tally.distance += speed * steps_a_tick * model_.opt.timestep;
    }

    const std::vector<double>& ranges() const { return ranges_; }

private:
    static std::vector<double> bearings_for(int beams) {
        if (beams == 0) return {-pi / 3, -pi / 6, 0, pi / 6, pi / 3};
        std::vector<double> bearings(beams);
        for (int beam = 0; beam < beams; ++beam) {
            bearings[beam] = -pi + 2 * pi * beam / beams;
        }
        return bearings;
    }

    void add_ray(double yaw, double rise) {
        rays_.push_back({std::cos(yaw) * std::cos(rise), std::sin(yaw) * std::cos(rise), std::sin(rise)});
    }

    void aim() {
        for (std::size_t ray = 0; ray < rays_.size(); ++ray) {
            mju_mulMatVec3(&directions_[3 * ray], data_.xmat + 9 * body_, rays_[ray].data());
        }
    }

    double limited(double distance) const { return distance < 0 ? range_ : std::min(distance, range_); }

    void scan() {
        aim();
        mj_multiRay(&model_, &data_, data_.site_xpos + 3 * index_, directions_.data(), nullptr, 1,
                    static_cast<int>(body_), geoms_.data(), distances_.data(), nullptr, static_cast<int>(rays_.size()),
                    range_);
        std::ranges::transform(distances_, ranges_.begin(), [&](double distance) { return limited(distance); });
    }

    /// For so few rays, mj_ray is the faster.
    void ping() {
        aim();
        std::ranges::fill(ranges_, range_);
        for (std::size_t ray = 0; ray < rays_.size(); ++ray) {
            const double distance = mj_ray(&model_, &data_, data_.site_xpos + 3 * (ray / 9), &directions_[3 * ray],
                                           nullptr, 1, static_cast<int>(body_), geoms_.data(), nullptr);
            ranges_[ray / 9] = std::min(ranges_[ray / 9], limited(distance));
        }
    }

    void turn(const bench::Move& move) {
        constexpr double half_track = 0.18;
        constexpr double wheel_radius = 0.1;
        data_.ctrl[2 * index_] = (move.speed - half_track * move.turn) / wheel_radius;
        data_.ctrl[2 * index_ + 1] = (move.speed + half_track * move.turn) / wheel_radius;
    }

    void steer(const bench::Move& move) {
        constexpr double wheelbase = 1.6;
        constexpr double wheel_radius = 0.28;
        const double curvature = std::tan(move.turn) / wheelbase;
        for (int side = 0; side < 2; ++side) {
            const double forward = 1 - curvature * (side == 0 ? 0.6 : -0.6);
            data_.ctrl[side] = move.speed * forward / wheel_radius;
            data_.ctrl[2 + side] = std::atan2(curvature * wheelbase, forward);
        }
    }

    const mjModel& model_;
    mjData& data_;
    std::ptrdiff_t index_;
    std::ptrdiff_t body_;
    bool is_buggy_;
    double range_;
    bench::Rule rule_;
    std::vector<std::array<mjtNum, 3>> rays_;  ///< in the body's frame
    std::vector<mjtNum> directions_;
    std::vector<mjtNum> distances_;
    std::vector<int> geoms_;
    std::vector<double> ranges_;
};

}  // namespace

int main(int count, char** words) {
    std::array<char, 500> error{};
    mjModel* model = count == 5 ? mj_loadXML(words[1], nullptr, error.data(), error.size()) : nullptr;
    if (model == nullptr) {
        std::fprintf(stderr, "usage: mujoco_driver MODEL.xml TICKS BEAMS RANGE\n%s\n", error.data());
        return 2;
    }
    mjData* data = mj_makeData(model);
    const int beams = std::stoi(words[3]);
    std::vector<Robot> robots;
    const auto robot_count = beams == 0 ? 1 : model->nsite;
    robots.reserve(robot_count);
    for (int index = 0; index < robot_count; ++index) {
        robots.emplace_back(*model, *data, index, beams, std::stod(words[4]));
    }

    bench::Tally tally;
    for (int tick = std::stoi(words[2]); tick > 0; --tick) {
        mj_step1(model, data);  // poses are current between the two halves
        for (Robot& robot : robots) {
            robot.tick(tally);
        }
        mj_step2(model, data);
        for (int step = 1; step < steps_a_tick; ++step) {
            mj_step(model, data);
        }
    }
    tally.last_scan = robots.front().ranges();
    tally.print();
    mj_deleteData(data);
    mj_deleteModel(model);
}
