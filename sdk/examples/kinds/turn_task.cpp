// A task kind: turn to the left by some angle, and touch nothing.
#include <simrob/kinds.hpp>

using namespace simrob::host;

namespace {

class TurnTask final : public Task {
public:
    TurnTask(Fields& fields, const Subject& subject)
        : wanted_(fields.number("by", rule::angle.positive(), 2 * pi)), yaw_(subject.vehicle.pose.yaw()) {}

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override {
        if (std::optional<Verdict> failure = subject.accident()) return failure;
        const double yaw = subject.vehicle.pose.yaw();
        turned_ += wrap_angle(yaw - std::exchange(yaw_, yaw));
        if (turned_ < wanted_) return std::nullopt;
        return Verdict{true, "it turned far enough"};
    }

    Verdict conclude(const Subject& /*subject*/, double /*time*/) override {
        return {false, fmt::format("it turned {:.0f} deg, and had to turn {:.0f}", turned_ / degree, wanted_ / degree)};
    }

    std::vector<NamedValue> metrics(const Subject& /*subject*/, double time) const override {
        return {{"time", time}, {"turned", turned_}};
    }

private:
    double wanted_;
    double yaw_;
    double turned_ = 0;
};

const Registered<TurnTask> turn_kind("turn", "Turn to the left by some angle");

}  // namespace
