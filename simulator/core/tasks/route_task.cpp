// Pass some points in order, and perhaps stop at the last.
#include <fmt/format.h>

#include "core/tasks/follow_measures.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class RouteTask final : public Task {
public:
    RouteTask(Fields& fields, const Subject& subject)
        : start_(subject.vehicle.pose.position.head<2>()),
          within_(fields.number("within", rule::length.positive(), 0.5)),
          must_stop_(fields.flag("stop", false)),
          allow_contact_(fields.flag("allow_contact", false)) {
        const Value& points = fields.required("points");
        for (const Value& point : points.as_list()) {
            points_.emplace_back(read_point(point).head<2>());
        }
        if (points_.empty()) points.fail("give at least one point, as in [[2, 0], [2, 2]]");
        if (std::ranges::all_of(points_, [&](const Vec2& point) { return (point - start_).norm() <= within_; }))
            points.fail(
                fmt::format("the robot starts within {:g} m of all these points; make `within` smaller", within_));
        if (const Value* frame = fields.optional("hand_goal")) {
            const Handover handover(*frame, subject);
            Value& route = briefing_.emplace_back(Value::empty(Value::Kind::list, frame->location, "route"));
            std::ranges::transform(points_, std::back_inserter(route.children),
                                   [&](const Vec2& point) { return handover.point("route", point); });
        }
    }

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override {
        if (std::optional<Verdict> failure = subject.accident(allow_contact_)) return failure;
        error_.add(distance_from_route(subject), subject.vehicle.distance);
        while (reached_ < points_.size() && distance_to(reached_, subject) <= within_) {
            ++reached_;
            nearest_ = infinity;
        }
        if (reached_ < points_.size()) nearest_ = std::min(nearest_, distance_to(reached_, subject));
        if (reached_ < points_.size() || must_stop_) return std::nullopt;
        return Verdict{true, "it passed all the points in order"};
    }

    Verdict conclude(const Subject& subject, double /*time*/) override {
        if (reached_ < points_.size()) {
            const Vec2& next = points_[reached_];
            return {false, fmt::format("it passed {} of {} points; it came no nearer than {:.2f} m to the next point, "
                                       "at ({:.3g}, {:.3g}), but had to come within {:g} m",
                                       reached_, points_.size(), nearest_, next.x(), next.y(), within_)};
        }
        if (!subject.is_still()) return {false, "it passed all the points, but had to stand still at the last point"};
        const double miss = distance_to(points_.size() - 1, subject);
        return {miss <= within_,
                fmt::format("it stopped {:.2f} m from the last point; {:g} m is allowed", miss, within_)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time},
                {"points_reached", static_cast<double>(reached_)},
                {"goal_distance", distance_to(points_.size() - 1, subject)},
                {"distance", subject.vehicle.distance},
                {"error", error_.value()}};
    }

    double progress(const Subject& subject) const override {
        const std::size_t next = std::min(reached_, points_.size() - 1);
        double left = distance_to(next, subject);
        for (std::size_t i = next + 1; i < points_.size(); ++i) {
            left += (points_[i] - points_[i - 1]).norm();
        }
        return -left;
    }

    std::vector<Value> briefing() const override { return briefing_; }

    std::vector<Target> targets() const override {
        std::vector<Target> circles(points_.size());
        std::ranges::transform(points_, circles.begin(), [&](const Vec2& point) { return Target{point, within_}; });
        return circles;
    }

    std::string instructions() const override {
        return fmt::format("Visit the route's points in order. Come within {:.3g} m of each.{}{}", within_,
                           must_stop_ ? " Stop at the last one." : "", contact_rule(allow_contact_));
    }

    std::string status(const Subject& subject) const override {
        std::string count = fmt::format("Visited {} of {} points.", reached_, points_.size());
        if (reached_ == points_.size()) return count;
        return fmt::format("{} The next is {:.2f} m away.", count, distance_to(reached_, subject));
    }

private:
    double distance_to(std::size_t point, const Subject& subject) const {
        return (subject.vehicle.pose.position.head<2>() - points_[point]).norm();
    }

    /// From the straight line that leads to the next point, or from the one before, which it may not have finished.
    double distance_from_route(const Subject& subject) const {
        const auto flat = [](const Vec2& point) { return Vec3(point.x(), point.y(), 0); };
        const Vec3 here = flat(subject.vehicle.pose.position.head<2>());
        double least = infinity;
        for (std::size_t i = reached_ > 0 ? reached_ - 1 : 0; i <= reached_ && i < points_.size(); ++i) {
            least = std::min(
                least,
                (closest_on_segment(flat(i > 0 ? points_[i - 1] : start_), flat(points_[i]), here) - here).norm());
        }
        return least;
    }

    Vec2 start_;
    std::vector<Vec2> points_;
    double within_;
    bool must_stop_;
    bool allow_contact_;
    std::vector<Value> briefing_;

    std::size_t reached_ = 0;
    double nearest_ = infinity;  ///< that it has come to the next point
    PathRms error_;
};

const Registered<RouteTask> route_kind("route", "Pass through a list of points, in order");

}  // namespace
}  // namespace simrob::host
