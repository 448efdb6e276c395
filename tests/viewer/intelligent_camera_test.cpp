// The intelligent camera on real simulations. What it can see is worked out here anew, from the boxes in the scene.
#include <fmt/format.h>

#include <set>

#include "apps/viewer/view_model.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {
namespace {

class SimulatedSource final : public PlaybackSource {
public:
    SimulatedSource(const std::string& yaml, std::uint64_t seed)
        : simulation_(std::move(*test::simulation_of(test::load(yaml, seed)))) {}

    std::string title() const override { return "test"; }
    const World& world() const override { return simulation_.episode().scenario().world; }
    std::vector<const RobotModel*> robots() const override {
        return pointers_to(*simulation_.episode().model().robots);
    }
    Snapshot snapshot() const override { return simulation_.snapshot(); }
    void advance() override { simulation_.tick({}); }
    std::optional<Ending> ending() const override {
        return simulation_.done() ? std::optional(Ending{}) : std::nullopt;
    }
    bool interrupted() const override { return false; }

private:
    Simulation simulation_;
};

bool passes_through(const Vec3& from, const Vec3& to, const Bounds& box, const Pose& pose) {
    const Eigen::Array3d start = pose.to_local(from);
    const Eigen::Array3d way = pose.to_local(to).array() - start;
    const Eigen::Array3d low = (box.min().array() - start) / way;
    const Eigen::Array3d high = (box.max().array() - start) / way;
    return std::max(low.min(high).maxCoeff(), 0.0) < std::min(low.max(high).minCoeff(), 1.0);
}

class Filming {
public:
    static constexpr double frame_time = 0.04;

    explicit Filming(const std::string& yaml, std::uint64_t seed = 1) : source_(yaml, seed), view_model(source_, {}) {}

    bool next_frame() {
        view_model.play(frame_time, [] { return false; });
        view_model.move_camera(frame_time);
        return !view_model.playback().ending();
    }
    double time() const { return view_model.playback().time(); }
    std::string subject() const { return view_model.caption().substr(0, view_model.caption().find(':')); }

    /// Its middle is within a square picture, where it is no speck, and nothing lies between that and the eye.
    bool shows(const std::string& name) const {
        const Snapshot& now = view_model.moment().snapshot;
        const std::vector<const RobotModel*>& robots = view_model.robots();
        const std::size_t robot = std::ranges::find(robots, name, &RobotModel::name) - robots.begin();
        const Vec3 middle = now.robots.at(robot).links[0].to_parent(robots[robot]->extent.center());
        const View& view = view_model.camera().view();
        const Vec3 sight = middle - view.eye();
        bool is_seen = sight.normalized().dot((view.target - view.eye()).normalized()) > std::cos(21 * degree) &&
                       sight.norm() < 20 * robots[robot]->extent.sizes().maxCoeff();
        for (std::size_t i = 0; i < now.objects.size(); ++i) {
            const Vec3 half = source_.world().objects[i].geom.shape.half_size;
            is_seen = is_seen && !passes_through(view.eye(), middle, Bounds(-half, half), now.objects[i]);
        }
        for (std::size_t i = 0; i < robots.size(); ++i) {
            is_seen = is_seen &&
                      (i == robot || !passes_through(view.eye(), middle, robots[i]->extent, now.robots[i].links[0]));
        }
        return is_seen;
    }

private:
    SimulatedSource source_;

public:
    ViewModel view_model;
};

// Robot i drives up its own lane, between walls 2 m high. It passes x = 0 at 2 + 2i seconds.
const std::string lanes = R"(
physics: {engine: kinematic}
noise: false
duration: 22
world:
  objects: [{name: wall, repeat: 11, box: [30, 0.1, 2], at: [0, 1.2 * $index - 0.6, 1]}]
robots:
  - {name: bot, repeat: 10, model: pioneer, at: [-0.5 - 0.5 * $index, 1.2 * $index], params: {speed: 0.25}}
camera:
)";

std::string passing(int robot, double distance, int priority = 0) {
    return fmt::format("  - {{when: {{near: [0, {}], distance: {}}}, priority: {}}}\n", 1.2 * robot, distance,
                       priority);
}

TEST(IntelligentCamera, CutsToEachOfTenRobotsInTurnAndSeesItOverTheWalls) {
    std::string yaml = lanes;
    for (int robot = 0; robot < 10; ++robot) {
        yaml += passing(robot, 0.05);
    }
    Filming filming(yaml);
    for (int robot = 0; robot < 10; ++robot) {
        const std::string name = fmt::format("bot_{}", robot);
        const double begins = 2 + 2 * robot - 0.2;
        while (filming.time() < begins - 0.2)
            filming.next_frame();
        EXPECT_FALSE(robot > 0 && filming.shows(name)) << name << " should be hidden before its turn";
        while (filming.time() < begins + 0.5 - Filming::frame_time)
            filming.next_frame();
        EXPECT_EQ(filming.subject(), name);
        EXPECT_TRUE(filming.shows(name)) << name;
    }
}

TEST(IntelligentCamera, KeepsToTheHigherPriorityAndStandsStillAfterwards) {
    Filming filming(lanes + passing(1, 0.55, 2) + passing(2, 0.55, 1));  // from 1.8 to 6.2 s, and from 3.8 to 8.2 s
    std::map<int, std::string> subjects;
    std::map<int, Vec3> eyes;
    while (filming.next_frame() && filming.time() < 13) {
        const auto second = static_cast<int>(filming.time());
        subjects.try_emplace(second, filming.subject());
        eyes.try_emplace(second, filming.view_model.camera().view().eye());
    }
    EXPECT_EQ(subjects[1], "");
    EXPECT_EQ(subjects[5], "bot_1");
    EXPECT_EQ(subjects[8], "bot_2");
    EXPECT_EQ(subjects[10], "");
    EXPECT_GT(eyes[6].x() - eyes[3].x(), 0.5) << "it follows what moves";
    EXPECT_EQ(eyes[10], eyes[12]);
}

TEST(IntelligentCamera, NeverLosesItsSubjectForHalfASecondInTheHall) {
    Filming filming("{extends: hall, duration: 40}", 3);
    std::set<std::string> captions;
    double last_seen = 0;
    double longest_loss = 0;
    while (filming.next_frame()) {
        captions.insert(filming.view_model.caption());
        if (filming.subject().empty() || filming.shows(filming.subject())) last_seen = filming.time();
        longest_loss = std::max(longest_loss, filming.time() - last_seen);
    }
    EXPECT_GE(captions.size(), 6U);
    EXPECT_LT(longest_loss, 0.5);
    RecordProperty("longest_loss", fmt::format("{:.2f}", longest_loss));
}

}  // namespace
}  // namespace simrob::host::viewer
