// Walk straight ahead until the time is up, and touch the ground with nothing but the feet.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/schedule.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

constexpr double longest_flight = 1;  // s
/// What is left of its fitness to one that falls. With nothing, a search could not tell one faller from another.
constexpr double fallers_share = 0.25;

class WalkTask final : public Task {
public:
    WalkTask(Fields& fields, const Subject& subject)
        : min_distance_(fields.number("min_distance", rule::length.at_least(0), -infinity)),
          slip_cost_(fields.number("slip_cost", rule::number.at_least(0), 0)),
          start_{subject.vehicle.pose.position, rotation_from(subject.vehicle.pose.yaw())} {
        for (std::size_t limb = 0; limb < subject.vehicle.limbs.size(); ++limb) {
            if (subject.vehicle.limbs[limb].is_foot) feet_.push_back({limb});
        }
        if (feet_.empty()) fields.mapping().fail("this robot has no feet; give it `links`, with `foot: true` on some");
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        measure(subject, time - watched_until_);
        watched_until_ = time;
        if (std::ranges::any_of(feet_, [&](const Foot& foot) { return subject.vehicle.limbs[foot.limb].is_standing; }))
            stood_at_ = time;

        std::optional<Verdict> fall = subject.accident();
        if (fall) {
            name_what_hit(subject, *fall);
        } else if (time + time_tolerance >= stood_at_ + longest_flight) {
            fall = {false, "all its feet were off the ground for a second"};
        }
        has_fallen_ = fall.has_value();
        return fall;
    }

    Verdict conclude(const Subject& subject, double time) override {
        if (time + time_tolerance < subject.world_state.scenario().duration) {
            return {false, fmt::format("it finished after {:.1f} s, before the time was up", time)};
        }
        if (distance(subject) < min_distance_) {
            return {false,
                    fmt::format("it walked {:.2f} m ahead, but had to walk {:g} m", distance(subject), min_distance_)};
        }
        return {true, fmt::format("it walked {:.1f} m ahead and did not fall", distance(subject))};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        const auto feet = static_cast<double>(feet_.size());
        double contact = 0;
        double squared_imbalance = 0;
        for (const Foot& foot : feet_) {
            const double share = foot.time_standing / time;
            contact += share / feet;
            squared_imbalance += std::pow(2 * share - 1, 2) / feet;
        }
        const double imbalance = std::sqrt(squared_imbalance);
        const double instability = std::sqrt(squared_turning_ / time);
        const double earned = std::max(distance(subject) - slip_cost_ * slid_, 0.0);
        const double merit = has_fallen_ ? fallers_share * earned : earned;
        return {{"time", time},
                {"distance", distance(subject)},
                {"instability", instability},
                {"foot_contact", contact},
                {"imbalance", imbalance},
                {"slip", slid_},
                {"peak_torque", peak_effort_},
                {"fitness_distance", merit},
                {"fitness_bumpers", merit / (1 + imbalance)},
                {"fitness_gyroscope", merit / (1 + instability)},
                {"fitness_both", merit / (1 + imbalance + instability)}};
    }

    double progress(const Subject& subject) const override { return distance(subject); }

    std::string instructions() const override {
        const std::string least = min_distance_ > 0 ? fmt::format(" Walk at least {:.3g} m.", min_distance_) : "";
        return "Walk straight ahead until the time is up." + least + " Only the feet may touch the ground.";
    }

    std::string status(const Subject& subject) const override {
        return fmt::format("Walked {:.2f} m ahead.", distance(subject));
    }

private:
    struct Foot {
        std::size_t limb;  ///< as Vehicle::limbs
        double time_standing = 0;
    };

    double distance(const Subject& subject) const { return start_.to_local(subject.vehicle.pose.position).x(); }

    static void name_what_hit(const Subject& subject, Verdict& fall) {
        const Vehicle& vehicle = subject.vehicle;
        for (std::size_t link = 0; link < subject.model.links.size(); ++link) {
            const bool is_foot =
                link >= vehicle.first_limb_link() && vehicle.limbs[link - vehicle.first_limb_link()].is_foot;
            if (is_foot || vehicle.pressing_on(link).empty()) continue;
            fall.reason = fmt::format("its {} hit {}", subject.model.links[link].name,
                                      subject.world_state.name_of(vehicle.pressing_on(link).front().other));
            return;
        }
    }

    void measure(const Subject& subject, double elapsed) {
        const Vehicle& vehicle = subject.vehicle;
        squared_turning_ += vehicle.motion.angular.squaredNorm() * elapsed;
        for (Foot& foot : feet_) {
            if (subject.vehicle.limbs[foot.limb].is_standing) foot.time_standing += elapsed;
            slid_ += subject.vehicle.limbs[foot.limb].slip * elapsed / (subject.model.mass * gravity);
        }
        for (const Limb& limb : vehicle.limbs) {
            peak_effort_ = std::max(peak_effort_, limb.effort);
        }
    }

    double min_distance_;
    double slip_cost_;
    Pose start_;  ///< level
    std::vector<Foot> feet_;
    double watched_until_ = 0;
    double stood_at_ = 0;
    bool has_fallen_ = false;
    double squared_turning_ = 0;  ///< integrated over time
    double slid_ = 0;             ///< m, with each foot counted by its share of the robot's weight
    double peak_effort_ = 0;
};

const Registered<WalkTask> walk_kind("walk", "Walk straight ahead without falling");

}  // namespace
}  // namespace simrob::host
