// Keep driving until the time is up, and touch nothing.
#include <fmt/format.h>

#include "core/model/schedule.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class SurviveTask final : public Task {
public:
    SurviveTask(Fields& fields, const Subject& subject)
        : subject_(subject), min_distance_(fields.number("min_distance", rule::length.at_least(0), 0)) {}

    std::optional<Verdict> watch(double /*time*/) override { return subject_.accident(); }

    Verdict conclude(double time) override {
        const double distance = subject_.vehicle.distance;
        if (time + time_tolerance < subject_.world_state.scenario.duration) {
            return {false, fmt::format("it finished after {:.1f} s, before the time was up", time)};
        }
        if (distance < min_distance_) {
            return {false, fmt::format("it drove {:.2f} m, and had to drive {:g} m", distance, min_distance_)};
        }
        return {true, fmt::format("it drove {:.1f} m and touched nothing", distance)};
    }

    std::vector<NamedValue> metrics(double time) const override {
        return {{"time", time}, {"distance", subject_.vehicle.distance}};
    }

private:
    Subject subject_;
    double min_distance_;
};

}  // namespace

std::unique_ptr<Task> make_survive_task(Fields& fields, const Subject& subject) {
    return std::make_unique<SurviveTask>(fields, subject);
}

}  // namespace simrob::host
