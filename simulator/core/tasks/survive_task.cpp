// Keep driving until the time is up, and touch nothing.
#include <fmt/format.h>

#include "core/model/schedule.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class SurviveTask final : public Task {
public:
    explicit SurviveTask(Fields& fields) : min_distance_(fields.number("min_distance", rule::length.at_least(0), 0)) {}

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override { return subject.accident(); }

    Verdict conclude(const Subject& subject, double time) override {
        const double distance = subject.vehicle.distance;
        if (time + time_tolerance < subject.world_state.scenario().duration) {
            return {false, fmt::format("it finished after {:.1f} s, before the time was up", time)};
        }
        if (distance < min_distance_) {
            return {false, fmt::format("it drove {:.2f} m, but had to drive {:g} m", distance, min_distance_)};
        }
        return {true, fmt::format("it drove {:.1f} m and touched nothing", distance)};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time}, {"distance", subject.vehicle.distance}};
    }

    std::string instructions() const override {
        const std::string least = min_distance_ > 0 ? fmt::format(" Travel at least {:.3g} m.", min_distance_) : "";
        return "Keep driving until the time is up." + least + contact_rule(false);
    }

private:
    double min_distance_;
};

const Registered<SurviveTask> survive_kind("survive", "Keep driving, and touch nothing");

}  // namespace
}  // namespace simrob::host
