// Explore, and report an occupancy grid. It is judged when the robot has finished, or the time is up.
#include <fmt/format.h>

#include "core/tasks/map_survey.hpp"
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

/// The one with the most beams, and of those the one that reaches farthest. Null if none measures ranges.
const SensorSpec* best_ranger(const RobotModel& robot) {
    const auto best = std::ranges::max_element(robot.sensors, {}, [](const SensorSpec& sensor) {
        return std::tuple(sensor.measures_range(), sensor.property("greatest_range", 0) > 0 && sensor.gives_image(),
                          sensor.value_count, sensor.max_range);
    });
    return best->measures_range() || best->property("greatest_range", 0) > 0 ? &*best : nullptr;
}

class MapTask final : public Task {
public:
    MapTask(Fields& fields, const Subject& subject)
        : wanted_(fields.number("score", rule::share, 0.8)), allow_contact_(fields.flag("allow_contact", false)) {
        const Pose& start = subject.vehicle.pose;
        const Bounds& extent = subject.model.extent;
        const SensorSpec* ranger = best_ranger(subject.model);
        const double usual_height =
            ranger != nullptr ? subject.model.mounting(*ranger).position.z() : extent.max().z() / 2;
        const double usual_range = ranger != nullptr ? ranger->property("greatest_range", ranger->max_range) : 10;
        settings_ = {{start.position, rotation_from(start.yaw())},
                     extent,
                     start.position.z() + fields.number("height", rule::length, usual_height),
                     fields.number("range", rule::length.positive(), usual_range),
                     fields.number("within", rule::length.between(1e-3, 10), std::max(0.4 * extent.sizes().y(), 0.01))};
        if (const Value* area = fields.optional("area")) {
            if (area->as_list().size() != 2) area->fail_expecting("two opposite corners, as in [[0, 0], [12, 8]]");
            settings_.area.emplace(Vec2(read_point(area->children[0]).head<2>()))
                .extend(read_point(area->children[1]).head<2>());
            if (!settings_.area->contains(start.position.head<2>()))
                area->fail("the robot starts outside this area; make it larger");
        }
        check_world(subject.world_state.scenario().world, fields.mapping());
    }

    void hear(const Subject& /*subject*/, const Report& report, double /*time*/) override {
        if (report.grid) grid_ = report.grid;
    }

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override {
        return subject.accident(allow_contact_);
    }

    Verdict conclude(const Subject& subject, double /*time*/) override {
        if (!grid_) return {false, "it reported no map; give Send_Report a `grid`"};
        const MapSurvey survey(subject.world_state.scenario().world, settings_);
        const bool is_in_world = grid_->frame == ReportFrame::world;
        const MapScores& scores = scores_.emplace(survey.score(*grid_, is_in_world ? Pose() : settings_.start));
        const auto percent = [](double share) { return std::floor(100 * share + 1e-9); };
        std::string reason = fmt::format(
            "its map has {}% of the walls and {}% of the open floor, and {}% of the walls in its map are real; each "
            "must be {:.3g}% or more",
            percent(scores.walls_found), percent(scores.free_found), percent(scores.walls_right), 100 * wanted_);
        if (scores.least() >= wanted_) return {true, reason};
        if (survey.score(*grid_, is_in_world ? settings_.start : Pose()).least() > scores.least() + 0.2)
            reason += fmt::format(". It fits better in the frame \"{}\"; give the grid that `frame`",
                                  is_in_world ? "odometry" : "world");
        return {false, reason};
    }

    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        const MapScores scores = scores_.value_or(MapScores{NAN, NAN, NAN});
        return {{"time", time},
                {"distance", subject.vehicle.distance},
                {"score", scores.least()},
                {"walls_found", scores.walls_found},
                {"free_found", scores.free_found},
                {"walls_right", scores.walls_right}};
    }

    std::string instructions() const override {
        return fmt::format(
            "Explore, and report an occupancy grid. It must show {0:.3g}% of the walls and {0:.3g}% of the open floor, "
            "and "
            "{0:.3g}% of its walls must be real.{1}",
            100 * wanted_, contact_rule(allow_contact_));
    }

    std::string status(const Subject& subject) const override {
        return Task::status(subject) + (grid_ ? " The map is judged at the end." : " No map has been reported.");
    }

private:
    void check_world(const World& world, const Value& blame) const {
        if (std::ranges::all_of(world.objects, &Object::moves))
            blame.fail("there is nothing to map; add an object that does not move");
        constexpr double most_cells = 1e7;
        const Vec2 size = world.bounds().extend(settings_.start.position).sizes().head<2>();
        if (size.prod() > most_cells * settings_.cell() * settings_.cell()) {
            blame.fail(fmt::format(
                "a world of {:.0f} x {:.0f} m is too large to judge with this precision; raise `within` to {:.2g} m",
                size.x(), size.y(), 2.2 * std::sqrt(size.prod() / most_cells)));
        }
    }

    double wanted_;
    bool allow_contact_;
    MapSurvey::Settings settings_;
    std::shared_ptr<const ReportedGrid> grid_;
    std::optional<MapScores> scores_;
};

const Registered<MapTask> map_kind("map", "Explore, and report an occupancy grid");

}  // namespace
}  // namespace simrob::host
