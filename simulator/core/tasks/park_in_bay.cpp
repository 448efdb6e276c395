// Park in one of a row of painted bays, and perhaps leave it again.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

/// Where a robot stands, beside the bay that its middle is nearest to.
struct BayStance {
    double time = 0;
    int bay = 0;
    double offset = 0;         ///< of its middle from the bay's centre line, towards the later bays
    double heading_error = 0;  ///< from that line, facing either way
    double overhang = 0;       ///< how far its worst corner is outside the bay; negative inside
    double into_row = 0;       ///< how far its deepest corner is beyond the bays' mouths
};

class ParkInBayTask final : public Task {
public:
    ParkInBayTask(Fields& fields, const Subject& /*subject*/)
        : row_(fields.pose()),
          angle_(fields.number("angle", rule::angle.between(20 * degree, 160 * degree), 90 * degree)),
          width_(fields.number("width", rule::length.positive(), 2.5)),
          depth_(fields.number("depth", rule::length.positive(), 5)),
          count_(fields.whole_number("count", rule::number.between(1, 10'000), 1)),
          max_angle_(fields.number("max_angle", rule::angle.between(0, pi / 2), 5 * degree)),
          time_limit_(fields.number("time_limit", rule::time, 60)),
          must_pull_out_(fields.flag("pull_out", false)) {}

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (std::optional<Verdict> failure = subject.accident()) return failure;
        constexpr double parked_after = 1;  // s at rest
        if (!subject.is_still()) {
            still_since_ = time;
        } else if (time - still_since_ >= parked_after && !parked_) {
            if (const BayStance stance = stance_at(subject, still_since_); fault_of(stance).empty()) parked_ = stance;
        }
        is_finished_ = parked_ && subject.is_still() && (!must_pull_out_ || stance_at(subject, time).into_row < 0);
        return std::nullopt;
    }

    Verdict conclude(const Subject& subject, double time) override {
        const BayStance stance = stance_at(subject, subject.is_still() ? still_since_ : time);
        if (parked_ && stance.into_row < 0)
            return {true, fmt::format("it parked in bay {}, and left it again", parked_->bay)};
        if (parked_ && must_pull_out_) return {false, "it parked, but did not pull out again"};
        parked_ = stance;
        if (std::string fault = fault_of(stance); !fault.empty()) return {false, std::move(fault)};
        if (!subject.is_still()) return {false, "it was still moving when the time was up"};
        if (must_pull_out_) return {false, "it parked, but did not pull out again"};
        return {true, fmt::format("it parked in bay {}, {:.0f} cm and {:.1f} deg off its centre line, in {:.1f} s",
                                  stance.bay, 100 * std::abs(stance.offset), std::abs(stance.heading_error) / degree,
                                  stance.time)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        const BayStance stance = parked_.value_or(stance_at(subject, time));
        return {{"time", stance.time},
                {"bay", static_cast<double>(stance.bay)},
                {"offset", stance.offset},
                {"heading_error", stance.heading_error}};
    }

    double progress(const Subject& subject) const override {
        const BayStance stance = stance_at(subject, 0);
        return parked_ && must_pull_out_ ? parked_->into_row - std::max(stance.into_row, 0.0)
                                         : -std::max(stance.overhang, 0.0);
    }

    bool awaits_finish() const override { return is_finished_; }

    std::string instructions() const override {
        return fmt::format("You have {:.3g} s to park inside a painted bay, at most {:.3g}° from its lines.{}{}",
                           time_limit_, max_angle_ / degree, must_pull_out_ ? " Then drive out again." : "",
                           contact_rule(false));
    }

    std::string status(const Subject& subject) const override {
        if (parked_ && fault_of(*parked_).empty()) return fmt::format("It has parked in bay {}.", parked_->bay);
        const BayStance stance = stance_at(subject, 0);
        if (stance.into_row < 0) return "It is not in a bay.";
        return fmt::format("It is {:.2f} m outside bay {}, and {:.1f}° from its lines.", std::max(stance.overhang, 0.0),
                           stance.bay, std::abs(stance.heading_error) / degree);
    }

private:
    BayStance stance_at(const Subject& subject, double time) const {
        const Bounds& extent = subject.model.extent;
        const auto in_row = [&](double x, double y) {
            return row_.to_local(subject.vehicle.pose.to_parent({x, y, 0}));
        };
        const Vec3 inwards(std::cos(angle_), -std::sin(angle_), 0);
        const Vec3 across = Vec3::UnitZ().cross(inwards);

        const Vec3 middle = in_row(extent.center().x(), extent.center().y());
        const double index = std::clamp(std::floor(middle.dot(across) / width_), 0.0, count_ - 1.0);
        const double centre = (index + 0.5) * width_;
        const Vec3 nose = in_row(extent.center().x() + 1, extent.center().y()) - middle;
        BayStance stance{time,
                         static_cast<int>(index) + 1,
                         middle.dot(across) - centre,
                         std::atan(nose.dot(across) / nose.dot(inwards)),
                         -infinity,
                         -infinity};
        for (const double x : {extent.min().x(), extent.max().x()}) {
            for (const double y : {extent.min().y(), extent.max().y()}) {
                const Vec3 corner = in_row(x, y);
                const double depth = -corner.y() / std::sin(angle_);  // along the lines
                stance.overhang = std::max(
                    {stance.overhang, std::abs(corner.dot(across) - centre) - width_ / 2, -depth, depth - depth_});
                stance.into_row = std::max(stance.into_row, -corner.y());
            }
        }
        return stance;
    }

    /// Empty if it is well parked.
    std::string fault_of(const BayStance& stance) const {
        if (stance.into_row < 0) return "it is not in a bay";
        if (stance.overhang > 0) return fmt::format("it sticks out of bay {} by {:.2f} m", stance.bay, stance.overhang);
        if (std::abs(stance.heading_error) > max_angle_) {
            return fmt::format("it stands at an angle of {:.1f} deg to its bay; {:g} deg is allowed",
                               std::abs(stance.heading_error) / degree, max_angle_ / degree);
        }
        if (stance.time > time_limit_)
            return fmt::format("it took {:.1f} s to park; {:g} s is allowed", stance.time, time_limit_);
        return "";
    }

    Pose row_;  ///< at the mouth of the first bay's first line. The lane runs along +x, at y > 0
    double angle_;
    double width_;
    double depth_;
    int count_;
    double max_angle_;
    double time_limit_;
    bool must_pull_out_;

    double still_since_ = 0;
    bool is_finished_ = false;
    std::optional<BayStance> parked_;
};

const Registered<ParkInBayTask> park_in_bay_kind("park_in_bay", "Park in one of a row of painted bays");

}  // namespace
}  // namespace simrob::host
