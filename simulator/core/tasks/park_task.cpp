// Park beside the kerb on the right, in the first gap that fits, and perhaps pull out again.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/tasks/kerb_survey.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Where a robot stands, in the kerb's frame.
struct Stance {
    double time = 0;
    double rear = 0;  ///< along the kerb
    double front = 0;
    double rear_clearance = 0;  ///< from the kerb to the right-hand corners
    double front_clearance = 0;
    double heading = 0;

    double clearance() const { return (rear_clearance + front_clearance) / 2; }
};

struct Parking {
    Stance stance;
    double gap_length = not_a_number;
    int gaps_passed = 0;
    std::string fault;  ///< empty if it is well parked
};

class ParkTask final : public Task {
public:
    ParkTask(Fields& fields, const Subject& subject)
        : max_angle_(fields.number("max_angle", rule::angle.between(0, pi / 2), 3 * degree)),
          time_limit_(fields.number("time_limit", rule::time, 60)),
          fitting_gap_(fields.number("fitting_gap", rule::length.positive(), 1.75 * subject.model.extent.sizes().x())),
          must_pull_out_(fields.flag("pull_out", false)) {
        Fields kerb(fields.section("kerb"));
        kerb_ = kerb.pose();
        kerb.finish();
        if (const Value* limits = fields.optional("kerb_distance")) {
            clearance_limits_ = read_numbers(*limits, 2, rule::length.at_least(0), "[minimum, maximum]");
        }
        start_ = stance_at(subject, 0);
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (std::optional<Verdict> failure = subject.accident()) return failure;
        constexpr double parked_after = 1;  // s at rest
        if (!subject.is_still()) {
            still_since_ = time;
            judged_this_stop_ = false;
        } else if (!judged_this_stop_ && time - still_since_ >= parked_after) {
            judged_this_stop_ = true;
            if (Parking parking = judge(subject, stance_at(subject, still_since_)); parking.fault.empty())
                parked_ = std::move(parking);
        }
        return std::nullopt;
    }

    Verdict conclude(const Subject& subject, double time) override {
        const Stance stance = stance_at(subject, subject.is_still() ? still_since_ : time);
        const bool has_left =
            parked_ && stance.clearance() > clearance_limits_[1] + subject.model.extent.sizes().y() / 2;
        if (has_left) return judge_leaving(stance);

        parked_ = judge(subject, stance);
        if (!parked_->fault.empty()) return {false, parked_->fault};
        if (!subject.is_still()) return {false, "it was still moving when the time was up"};
        if (must_pull_out_) return {false, "it parked, but did not pull out again"};
        return {true, fmt::format("it parked {:.0f} cm from the kerb, {:.1f} deg from parallel, in {:.1f} s",
                                  100 * stance.clearance(), std::abs(stance.heading) / degree, stance.time)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        const Parking parking = parked_.value_or(Parking{stance_at(subject, time)});
        return {{"time", parking.stance.time},
                {"kerb_distance", parking.stance.clearance()},
                {"heading_error", parking.stance.heading},
                {"gap_length", parking.gap_length},
                {"gaps_passed", static_cast<double>(parking.gaps_passed)},
                {"lane_error", lane_error_}};
    }

    /// Both right-hand corners have to come to the middle of the distance that is allowed.
    double progress(const Subject& subject) const override {
        const Stance stance = stance_at(subject, 0);
        const double wanted =
            parked_ && must_pull_out_ ? start_.clearance() : (clearance_limits_[0] + clearance_limits_[1]) / 2;
        const double earned =
            parked_ && must_pull_out_ ? 2 * std::abs(start_.clearance() - parked_->stance.clearance()) : 0;
        return earned - std::abs(stance.rear_clearance - wanted) - std::abs(stance.front_clearance - wanted);
    }

    bool awaits_finish() const override {
        return parked_ && judged_this_stop_ && (!must_pull_out_ || parked_->stance.time < still_since_);
    }

    std::string instructions() const override {
        return fmt::format(
            "You have {:.3g} s to park in the first gap that fits. Stop {:.3g} to {:.3g} m from the kerb, at most "
            "{:.3g}° from parallel.{}{}",
            time_limit_, clearance_limits_[0], clearance_limits_[1], max_angle_ / degree,
            must_pull_out_ ? " Then drive back into the lane." : "", contact_rule(false));
    }

    std::string status(const Subject& subject) const override {
        const Stance stance = stance_at(subject, 0);
        return fmt::format("It is {:.2f} m from the kerb, and {:.1f}° from parallel.", stance.clearance(),
                           std::abs(stance.heading) / degree);
    }

private:
    Stance stance_at(const Subject& subject, double time) const {
        const Bounds& extent = subject.model.extent;
        const auto right_corner = [&](double x) {
            return kerb_.to_local(subject.vehicle.pose.to_parent({x, extent.min().y(), 0}));
        };
        const Vec3 rear = right_corner(extent.min().x());
        const Vec3 front = right_corner(extent.max().x());
        return {time, rear.x(), front.x(), rear.y(), front.y(), std::atan2(front.y() - rear.y(), front.x() - rear.x())};
    }

    Parking judge(const Subject& subject, const Stance& stance) const {
        Parking parking{stance};
        const auto [nearest, farthest] = std::minmax(stance.rear_clearance, stance.front_clearance);
        if (std::abs(stance.heading) > max_angle_) {
            parking.fault = fmt::format("it stands {:.1f} deg from parallel; {:g} deg is allowed",
                                        std::abs(stance.heading) / degree, max_angle_ / degree);
        } else if (nearest < clearance_limits_[0] || farthest > clearance_limits_[1]) {
            parking.fault = fmt::format("its right side is {:.2f} to {:.2f} m from the kerb; {:g} to {:g} m is allowed",
                                        nearest, farthest, clearance_limits_[0], clearance_limits_[1]);
        } else {
            judge_gap(subject, parking);
        }
        if (parking.fault.empty() && stance.time > time_limit_) {
            parking.fault = fmt::format("it took {:.1f} s to park; {:g} s is allowed", stance.time, time_limit_);
        }
        return parking;
    }

    void judge_gap(const Subject& subject, Parking& parking) const {
        const Stance& stance = parking.stance;
        const double width = subject.model.extent.sizes().y() + clearance_limits_[0];
        const double from = std::min(start_.rear, stance.rear) - fitting_gap_;
        for (const Gap& gap :
             survey_gaps(subject.world_state.geometry(), kerb_, from, stance.front + 3 * fitting_gap_, width)) {
            constexpr double survey_error = 0.05;  // m
            if (gap.start - survey_error <= stance.rear && stance.front <= gap.end + survey_error) {
                parking.gap_length = gap.length();
                return;
            }
            // A gap that began beside or behind the start could not be measured, so it may be passed.
            if (gap.start < start_.front || gap.end > stance.rear) continue;
            ++parking.gaps_passed;
            if (gap.length() >= fitting_gap_) {
                parking.fault =
                    fmt::format("it passed a gap of {:.2f} m, which was long enough to park in", gap.length());
                return;
            }
        }
        parking.fault = "it stands where there is no kerb, such as at an entrance or a corner";
    }

    Verdict judge_leaving(const Stance& stance) {
        constexpr double lane_tolerance = 0.4;  // m
        lane_error_ = stance.clearance() - start_.clearance();
        if (std::abs(lane_error_) > lane_tolerance || std::abs(stance.heading) > max_angle_) {
            return {false, fmt::format("it pulled out, but ended {:.2f} m and {:.1f} deg off its lane",
                                       std::abs(lane_error_), std::abs(stance.heading) / degree)};
        }
        return {true, fmt::format("it parked {:.0f} cm from the kerb, pulled out and rejoined its lane",
                                  100 * parked_->stance.clearance())};
    }

    double max_angle_;
    double time_limit_;
    double fitting_gap_;
    bool must_pull_out_;
    Pose kerb_;
    std::vector<double> clearance_limits_{0.1, 0.4};

    Stance start_;
    double still_since_ = 0;
    bool judged_this_stop_ = false;
    std::optional<Parking> parked_;
    double lane_error_ = not_a_number;
};

const Registered<ParkTask> park_kind("park", "Park beside the kerb, in the first gap that fits");

}  // namespace
}  // namespace simrob::host
