// Drive along a wall or a painted line. Progress is that of the nearest point of it, seen from above.
#include <fmt/format.h>

#include "core/tasks/follow_measures.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

struct Stretch {
    Vec3 from;
    Vec3 to;
};

/// Where a triangle crosses the level plane at this height.
std::optional<Stretch> slice_at(const Triangle& triangle, double height) {
    Polygon crossings;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle.corners[i];
        const Vec3& to = triangle.corners[(i + 1) % 3];
        if ((from.z() < height) == (to.z() < height)) continue;
        crossings.emplace_back(from + (to - from) * (height - from.z()) / (to.z() - from.z()));
    }
    if (crossings.empty()) return std::nullopt;
    return Stretch{crossings[0], crossings[1]};
}

class FollowTask final : public Task {
public:
    FollowTask(Fields& fields, const Subject& subject)
        : half_width_(subject.model.extent.sizes().y() / 2),
          follows_wall_(fields.choice("along", {"wall", "line"}) == "wall"),
          length_(fields.number("length", rule::length.positive())),
          settle_(fields.number("settle", rule::time, 5)),
          progress_(half_width_) {
        if (follows_wall_) {
            side_ = fields.choice("side", {"right", "left"});
            const double gap = fields.number("distance", rule::length.positive());
            offset_ = half_width_ + gap;
            within_ = fields.number("within", rule::length.positive(), gap / 2);
        } else {
            within_ = fields.number("within", rule::length.positive(), half_width_);
            if (subject.world_state.scenario().world.lines.empty()) {
                fields.required("along").fail("the world has no painted line; add one under `world.lines`");
            }
        }
    }

    std::optional<Verdict> watch(const Subject& subject, double time) override {
        if (std::optional<Verdict> failure = subject.accident()) return failure;
        if (time < settle_) return std::nullopt;

        const std::optional<Vec2> foot = follows_wall_ ? nearest_on_wall(subject) : nearest_on_line(subject);
        const double error = foot ? (*foot - subject.vehicle.pose.position.head<2>()).norm() - offset_ : infinity;
        last_error_ = foot ? std::optional(error) : std::nullopt;
        if (!foot || std::abs(error) > within_) {
            const char* fault = error > 0 ? "moved too far from" : "came too close to";
            return Verdict{false, fmt::format("it {} {} at {:.1f} s, after following it for {:.2f} m", fault, course(),
                                              time, progress_.length())};
        }
        error_.add(error, subject.vehicle.distance);
        progress_.visit(*foot);
        if (progress_.length() < length_) return std::nullopt;
        return Verdict{true, fmt::format("it followed {} for {:g} m", course(), length_)};
    }

    Verdict conclude(const Subject& /*subject*/, double /*time*/) override {
        return {false, fmt::format("it followed {} for {:.2f} m, but had to follow it for {:g} m; a part that is "
                                   "driven twice counts only once",
                                   course(), progress_.length(), length_)};
    }

    std::vector<NamedValue> metrics(const Subject& /*subject*/, double time) const override {
        return {{"time", time}, {"progress", progress_.length()}, {"error", error_.value()}};
    }

    double progress(const Subject& /*subject*/) const override { return progress_.length(); }

    std::string instructions() const override {
        const std::string band = follows_wall_
                                     ? fmt::format("keep a gap of {:.3g} m ± {:.3g} m between it and the robot's side",
                                                   offset_ - half_width_, within_)
                                     : fmt::format("stay within {:.3g} m of it", within_);
        return fmt::format("Follow {} for {:.3g} m. After the first {:.3g} s, {}.{}",
                           follows_wall_ ? "the wall on the " + side_ : "the line", length_, settle_, band,
                           contact_rule(false));
    }

    std::string status(const Subject& /*subject*/) const override {
        std::string text = fmt::format("Followed {:.2f} m of {:.3g} m.", progress_.length(), length_);
        if (!last_error_) return text;
        if (!follows_wall_) return text + fmt::format(" The line is {:.3f} m away.", *last_error_);
        return text + fmt::format(" The gap is {:.2f} m: {:.2f} m too {}.", offset_ - half_width_ + *last_error_,
                                  std::abs(*last_error_), *last_error_ > 0 ? "wide" : "narrow");
    }

private:
    std::string course() const { return follows_wall_ ? "the wall on its " + side_ : "the line"; }

    static void keep_nearer(const Subject& subject, std::optional<Vec2>& nearest, const Vec3& point) {
        const Vec2 here = subject.vehicle.pose.position.head<2>();
        if (!nearest || (point.head<2>() - here).norm() < (*nearest - here).norm()) nearest = point.head<2>();
    }

    static std::optional<Vec2> nearest_on_line(const Subject& subject) {
        std::optional<Vec2> nearest;
        for (const PaintedLine& line : subject.world_state.scenario().world.lines) {
            for (std::size_t i = 1; i < line.points.size(); ++i) {
                keep_nearer(subject, nearest,
                            closest_on_segment(line.points[i - 1], line.points[i], subject.vehicle.pose.position));
            }
        }
        return nearest;
    }

    /// A wall is whatever is fixed at half the robot's height. One ahead counts, as at a corner.
    std::optional<Vec2> nearest_on_wall(const Subject& subject) {
        const Vec3 eye = subject.vehicle.pose.position + Vec3(0, 0, subject.model.extent.max().z() / 2);
        subject.world_state.geometry().collect(eye, offset_ + within_, nearby_);
        for (const OwnedShape& shape : nearby_.curved) {
            append_facets(shape, eye, (shape.solid.pose.position - eye).normalized(), nearby_.facets);
        }
        const double towards_wall = side_ == "left" ? 1 : -1;
        std::optional<Vec2> nearest;
        for (const Facet& facet : nearby_.facets) {
            const std::optional<Stretch> stretch = slice_at(facet.triangle, eye.z());
            if (!stretch) continue;
            const Vec3 point = closest_on_segment(stretch->from, stretch->to, eye);
            if (towards_wall * subject.vehicle.pose.to_local(point).y() > -half_width_)
                keep_nearer(subject, nearest, point);
        }
        return nearest;
    }

    double half_width_;
    bool follows_wall_;
    double length_;
    double settle_;
    std::string side_;
    double offset_ = 0;  ///< wanted, from the robot's origin to the wall or line
    double within_ = 0;
    NewGround progress_;
    PathRms error_;
    std::optional<double> last_error_;  ///< m; positive is too far
    Nearby nearby_;                     ///< kept for its memory
};

const Registered<FollowTask> follow_kind("follow", "Drive along a wall or a painted line");

}  // namespace
}  // namespace simrob::host
