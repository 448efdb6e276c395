// Rates and noise.
#include <fmt/format.h>

#include <algorithm>

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

std::string facing_a_wall(const std::string& sensors, const char* noise = "true") {
    return fmt::format(
        "robots: [{{drive: {{type: differential, track: 0.3, wheel_radius: 0.05}}, sensors: [{}]}}]\n"
        "world: {{objects: [{{box: [0.2, 9, 2], at: [2.1, 0, 1]}}]}}\nnoise: {}",
        sensors, noise);
}

std::vector<double> samples_of(const std::string& yaml, int count, std::uint64_t seed = 1) {
    Track track(yaml + "\ncontrol_rate: 100\nphysics: {engine: kinematic}", seed);
    std::vector<double> samples;
    track.run(0.01 * count, [&] { samples.push_back(track.value("s")); });
    return samples;
}

TEST(Sensors, ARateIsNotRoundedToTheStep) {
    Track track(facing_a_wall(
        "{name: s, type: sonar, rate: 30}, {name: slow, type: laser, rate: 0.7}, {name: usual, type: infrared}"));
    EXPECT_EQ(track.reading("s").count, 1U) << "every sensor samples before the first tick";
    track.run(10);
    EXPECT_EQ(track.reading("s").count, 301U);
    EXPECT_EQ(track.reading("slow").count, 8U);
    EXPECT_EQ(track.reading("usual").count, 101U);
    EXPECT_DOUBLE_EQ(track.run(1).reading("slow").time, 10);
    EXPECT_THAT(error_of([] { const Track fast(facing_a_wall("{type: sonar, rate: 200}")); }),
                mentions("physics.step"));
}

TEST(Sensors, SigmaIsTheStandardDeviationOfANormalError) {
    for (const char* kind : {"sonar", "infrared", "laser, beams: 1"}) {
        std::vector<double> samples = samples_of(
            facing_a_wall(fmt::format("{{name: s, type: {}, at: [0, 0, 0.2], range: [0, 4], sigma: 0.01}}", kind)),
            10'000);
        const Eigen::ArrayXd errors = Eigen::Map<Eigen::ArrayXd>(samples.data(), 10'000) - 2;
        EXPECT_NEAR(errors.mean(), 0, 3e-4) << kind;
        EXPECT_NEAR(std::sqrt(errors.square().mean()), 0.01, 0.0003) << kind;
        EXPECT_NEAR((errors.head(9'999) * errors.tail(9'999)).mean() / 1e-4, 0, 0.03)
            << "successive errors are independent";

        // Kolmogorov-Smirnov, at the 1% level.
        std::ranges::sort(samples);
        double widest = 0;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const double expected = std::erfc(-(samples[i] - 2) / 0.01 / std::sqrt(2)) / 2;
            widest = std::max(widest, std::abs(expected - (static_cast<double>(i) + 0.5) / 10'000));
        }
        EXPECT_LT(widest, 0.0163) << kind;
    }
}

TEST(Sensors, EncoderNoiseIsInTicksAndDoesNotAccumulate) {
    std::vector<double> samples = samples_of(facing_a_wall("{name: s, type: encoder, sigma: 5}"), 10'000);
    EXPECT_NEAR(std::sqrt(Eigen::Map<Eigen::ArrayXd>(samples.data(), 10'000).square().mean()), 5, 0.15);
}

TEST(Sensors, TheScenariosNoiseFactorScalesEveryError) {
    const std::string sonar = "{name: s, type: sonar, at: [0, 0, 0.2], sigma: 0.01}";
    const double error = samples_of(facing_a_wall(sonar), 1)[0] - 2;
    EXPECT_NE(error, 0);
    EXPECT_NEAR(samples_of(facing_a_wall(sonar, "3"), 1)[0] - 2, 3 * error, 1e-12);
    EXPECT_NEAR(samples_of(facing_a_wall(sonar, "false"), 1)[0], 2, 1e-12);
}

TEST(Sensors, NoiseFollowsTheSeedAndNoOtherSensor) {
    const std::string sonar = "{name: s, type: sonar, at: [0, 0, 0.2], sigma: 0.01}";
    const std::vector<double> alone = samples_of(facing_a_wall(sonar), 50);
    EXPECT_EQ(samples_of(facing_a_wall(sonar), 50), alone);
    EXPECT_NE(samples_of(facing_a_wall(sonar), 50, 2), alone);
    EXPECT_EQ(samples_of(facing_a_wall("{type: laser, at: [0, 0, 0.2], sigma: 0.1}, " + sonar), 50), alone);
}

}  // namespace
}  // namespace simrob::host::test
