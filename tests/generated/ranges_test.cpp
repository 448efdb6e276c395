// Every sensor that measures range, against brute force.
#include <boost/algorithm/string/erase.hpp>

#include "generated/generators.hpp"

namespace simrob::host::test {
namespace {

/// One reading, with all that its sensor can see.
class Sighting {
public:
    Sighting(const Layout& layout, const Episode& episode, const Snapshot& now, std::size_t sensor)
        : layout_(layout),
          spec_(episode.describe(0).sensors[sensor]),
          values_(now.robots[0].readings[sensor].values),
          echo_(now.robots[0].echoes[sensor]),
          eye_(frame_of(now.robots[0].links[spec_.link]) * frame_of(spec_.pose)),
          origin_(eye_.translation()),
          time_(now.time),
          solids_(layout.solids_at(now)) {
        for (std::size_t robot = 1; robot < now.robots.size(); ++robot) {
            const RobotModel& model = episode.describe(robot);
            std::ranges::copy(solids_of(model, now.robots[robot], model.links.size()), std::back_inserter(solids_));
        }
        judge_burial(now.robots[0].links[0].to_parent(Chassis(episode.scenario().robots[0].description).mass.centre));
        const auto is_acoustic = [](const SensorSpec& one) {
            return std::ranges::count(one.properties, "edge_range", &NamedValue::name) > 0;
        };
        const bool hears_last_ping = time_ > 0 && 2 * spec_.max_range / 343 > 1 / spec_.rate;
        has_cross_talk_ = hears_last_ping || std::ranges::count_if(episode.describe(0).sensors, is_acoustic) > 1;
        for (const plain::Solid& own : solids_of(episode.describe(0), now.robots[0], 1)) {
            const double depth = plain::depth_in(own, origin_);
            is_unclear_ = is_unclear_ || (depth > -3e-3 && depth < -1e-3);
            if (depth < -2e-3) solids_.push_back(own);  // it does not see the part that it is mounted on
        }
    }

    void check() const {
        if (is_unclear_) return;
        if (is_buried_) {
            expect(std::ranges::count(values_, -infinity) == std::ssize(values_), "it is inside a solid", values_[0]);
        } else if (spec_.kind != "sonar") {
            check_beams();
        } else if (property("edge_range") > 0) {
            check_acoustic();
        } else {
            check_cone();
        }
    }

private:
    void expect(bool condition, const std::string& truth, double value) const {
        if (!condition) layout_.require(false, "at {} s, '{}' reads {}, but {}", time_, spec_.name, value, truth);
    }

    double property(const std::string& name) const {
        const auto found = std::ranges::find(spec_.properties, name, &NamedValue::name);
        return found != spec_.properties.end() ? found->value : 0;
    }

    /// A sensor just behind a surface, seen from its robot, may count as pressed through it.
    void judge_burial(const Vec3& middle) {
        for (const plain::Solid& solid : solids_) {
            const double depth = plain::depth_in(solid, origin_);
            is_buried_ = is_buried_ || depth > 1e-5;
            is_unclear_ = is_unclear_ || std::abs(depth) <= 1e-5 || plain::depth_in(solid, middle) > 0;
        }
        const bool says_buried = std::ranges::count(values_, -infinity) == std::ssize(values_);
        if (says_buried && plain::cast(solids_, origin_, (middle - origin_).normalized(), false).distance < 0.1001)
            is_unclear_ = true;
    }

    /// As the sensor should report it.
    double reported(double distance) const {
        return distance < spec_.min_range ? -infinity : distance > spec_.max_range ? infinity : distance;
    }

    /// A beam that grazes an edge may read what any beam a micrometre away does.
    void check_beams() const {
        const double tolerance = 1e-5 + property("resolution");
        for (std::size_t beam = 0; beam < values_.size(); ++beam) {
            const Vec3 way = eye_.linear() * Vec3(std::cos(spec_.bearing(beam)), std::sin(spec_.bearing(beam)), 0);
            const double exact = plain::cast(solids_, origin_, way, true).distance;
            double least = exact;
            double most = exact;
            const auto fits = [&] {
                return values_[beam] >= reported(least - tolerance) && values_[beam] <= reported(most + tolerance);
            };
            for (int corner = 0; corner < 8 && !fits(); ++corner) {
                const Vec3 shift =
                    Bounds(-Vec3(1, 2, 3), Vec3(1, 2, 3)).corner(static_cast<Bounds::CornerType>(corner));
                const double distance = plain::cast(solids_, origin_ + 3e-7 * shift, way, true).distance;
                least = std::min(least, distance);
                most = std::max(most, distance);
            }
            if (!fits()) expect(false, fmt::format("beam {} meets a surface at {}", beam, exact), values_[beam]);
        }
    }

    /// Ray i of `count` that fill a cone as a sunflower's seeds do.
    static Vec3 ray_in(const Vec3& axis, double half_angle, int i, int count) {
        const Vec3 side = Eigen::AngleAxisd(2.399963 * i, axis) * axis.unitOrthogonal();
        const double off_axis = half_angle * std::sqrt((i + 0.5) / count);
        return axis * std::cos(off_axis) + side * std::sin(off_axis);
    }

    /// The sonar sees a curved surface as flat facets.
    static double facet_depth(const plain::Strike& strike) { return 1e-5 + 0.03 * strike.curve; }
    static double facet_tilt(const plain::Strike& strike) { return strike.curve > 0 ? 13 * degree : 1e-6; }

    /// No ray of the cone finds a nearer echo.
    void check_nothing_nearer(double max_incidence) const {
        constexpr int rays = 300;
        for (int i = 0; i < rays; ++i) {
            const Vec3 way = ray_in(eye_.linear().col(0), spec_.field_of_view / 2, i, rays);
            const plain::Strike strike = plain::cast(solids_, origin_, way, false);
            if (strike.incidence > max_incidence - facet_tilt(strike)) continue;
            const double farthest = strike.distance + facet_depth(strike) / std::cos(strike.incidence);
            if (values_[0] > reported(farthest + property("resolution")))
                expect(false, fmt::format("a ray echoes at {}", strike.distance), values_[0]);
        }
    }

    /// And the point that it names is in the cone, on a surface that faces it, and in sight. It may be on the edge of
    /// a shadow, so rays are tried in ever wider cones around it.
    void check_cone() const {
        const double max_incidence = property("max_incidence");
        check_nothing_nearer(max_incidence);
        if (values_[0] == infinity) return;
        expect(echo_.has_value(), "it names no echo", values_[0]);
        const double distance = (*echo_ - origin_).norm();
        const Vec3 way = (*echo_ - origin_) / distance;
        expect(values_[0] == -infinity ? distance < spec_.min_range
                                       : std::abs(values_[0] - distance) < 1e-9 + property("resolution"),
               "its echo is not there", values_[0]);
        expect(way.dot(eye_.linear().col(0)) > std::cos(spec_.field_of_view / 2) - 1e-7, "its echo is outside the cone",
               values_[0]);
        double blur = 1e-3;  // rad
        for (const plain::Solid& solid : solids_) {
            const double apart = (solid.frame.translation() - origin_).norm();
            if (solid.form != plain::Form::box) blur = std::max(blur, std::min(0.1 * solid.half.norm() / apart, 0.1));
        }
        for (double spread = 1e-7; spread < 3 * blur; spread *= 3) {
            constexpr int rays = 200;
            for (int i = 0; i < rays; ++i) {
                const plain::Strike strike = plain::cast(solids_, origin_, ray_in(way, spread, i, rays), false);
                const bool is_there =
                    std::abs(strike.distance - distance) < 3 * (facet_depth(strike) + spread * distance);
                if (is_there && strike.incidence < max_incidence + facet_tilt(strike) + spread) return;
            }
        }
        expect(false, "no ray finds an echo there", values_[0]);
    }

    /// Echoes by other paths may come before the direct one. Its own are no shorter than the way to the nearest
    /// surface.
    void check_acoustic() const {
        check_nothing_nearer(5 * degree);
        double clearance = infinity;
        for (const plain::Solid& solid : solids_) {
            clearance = std::min(clearance, -plain::depth_in(solid, origin_));
        }
        expect(has_cross_talk_ || values_[0] >= reported(clearance - 1e-3), "nothing is so near", values_[0]);
    }

    const Layout& layout_;
    const SensorSpec& spec_;
    const std::vector<double>& values_;
    std::optional<Vec3> echo_;
    plain::Frame eye_;
    Vec3 origin_;
    double time_;
    std::vector<plain::Solid> solids_;
    bool has_cross_talk_ = false;
    bool is_buried_ = false;
    bool is_unclear_ = false;  ///< either answer would be right
};

/// By the widest of Embree's instruction sets that it may use. A processor that lacks one uses its own widest.
class Ranges : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Generated, Ranges, testing::Values("sse2", "sse4.2", "avx", "avx2", "avx512"),
                         [](const auto& test) { return boost::erase_all_copy(std::string(test.param), "."); });

TEST_P(Ranges, AgreeWithBruteForce) {
    for_each_case(0.074, [](Dice& dice) {
        const Layout layout = any_sensing_layout(dice);
        Scenario scenario = layout.scenario();
        scenario.instruction_set = GetParam();
        const std::unique_ptr<Episode> episode = start(std::move(scenario));
        if (!episode) return false;
        const double speed = dice.one_of({0.0, 0.3});
        drive(*episode, 0, speed, dice.one_of({0.0, speed}));
        for (const int ticks : {0, 2}) {
            for (int tick = 0; tick < ticks; ++tick) {
                episode->advance();
            }
            const Snapshot now = episode->snapshot();
            const std::vector<SensorSpec>& sensors = episode->describe(0).sensors;
            for (std::size_t i = 0; i < sensors.size(); ++i) {
                if (sensors[i].measures_range() && now.robots[0].readings[i].time == now.time)
                    Sighting(layout, *episode, now, i).check();
            }
        }
        return true;
    });
}

}  // namespace
}  // namespace simrob::host::test
