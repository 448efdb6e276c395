// Walk along a straight corridor to its far end, and touch the ground with nothing but the feet.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class TraverseTask final : public Task {
public:
    TraverseTask(Fields& fields, const Subject& subject)
        : half_width_(fields.number("width", rule::length.positive()) / 2) {
        if (std::ranges::none_of(subject.vehicle.limbs, &Limb::is_foot))
            fields.mapping().fail("this robot has no feet; give it `links`, with `foot: true` on some");
        const Vec3& start = subject.vehicle.pose.position;
        const Value& to = fields.required("to");
        const Vec2 way = (read_point(to) - start).head<2>();
        length_ = way.norm();
        if (length_ < 1e-3) to.fail("the robot starts at this point; give the far end of the corridor");
        corridor_ = {start, rotation_from(std::atan2(way.y(), way.x()))};
    }

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override {
        deviation_ = std::max(deviation_, std::abs(place_of(subject).y()));
        roll_ = std::max(roll_, std::abs(subject.vehicle.pose.roll()));
        if (std::optional<Verdict> failure = fall(subject)) return failure;
        if (deviation_ > half_width_)
            return Verdict{false, fmt::format("it left the corridor after {:.2f} m", progress(subject))};
        if (progress(subject) < length_) return std::nullopt;
        return Verdict{true, fmt::format("it crossed {:.1f} m and did not fall", length_)};
    }

    Verdict conclude(const Subject& subject, double /*time*/) override {
        return {false, fmt::format("it crossed {:.2f} m, but had to cross {:.2f} m", progress(subject), length_)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time}, {"progress", progress(subject)}, {"deviation", deviation_}, {"peak_roll", roll_}};
    }

    double progress(const Subject& subject) const override { return place_of(subject).x(); }

    std::string instructions() const override {
        return fmt::format("Walk {:.3g} m along a corridor that is {:.3g} m wide. Only the feet may touch the ground.",
                           length_, 2 * half_width_);
    }

    std::string status(const Subject& subject) const override {
        return fmt::format("Walked {:.2f} m of {:.3g} m.", progress(subject), length_);
    }

private:
    Vec3 place_of(const Subject& subject) const { return corridor_.to_local(subject.vehicle.pose.position); }

    /// A foot may knock against anything, since on rough ground a blind robot must.
    static std::optional<Verdict> fall(const Subject& subject) {
        const Vehicle& vehicle = subject.vehicle;
        for (std::size_t link = 0; link < subject.model.links.size(); ++link) {
            const bool is_foot =
                link >= vehicle.first_limb_link() && vehicle.limbs[link - vehicle.first_limb_link()].is_foot;
            if (is_foot || vehicle.pressing_on(link).empty()) continue;
            return Verdict{false, fmt::format("its {} hit {}", subject.model.links[link].name,
                                              subject.world_state.name_of(vehicle.pressing_on(link).front().other))};
        }
        return subject.accident(/*allow_contact=*/true);
    }

    double half_width_;
    double length_ = 0;
    Pose corridor_;         ///< level, at the start, with x along the corridor
    double deviation_ = 0;  ///< the greatest so far, as is the next
    double roll_ = 0;
};

const Registered<TraverseTask> traverse_kind("traverse", "Walk to the end of a corridor without falling");

}  // namespace
}  // namespace simrob::host
