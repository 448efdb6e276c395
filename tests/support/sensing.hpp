// Scenes for trying one sensor.
#pragma once

#include <fmt/format.h>

#include <numeric>

#include "support/harness.hpp"

namespace simrob::host::test {

/// A small robot at the origin whose only sensor is `s`.
inline std::string sensing(const std::string& sensor, const std::string& objects) {
    return fmt::format(R"(
robots:
  - drive: {{type: differential, track: 0.1, wheel_radius: 0.02}}
    body: [{{box: [0.08, 0.08, 0.04], at: [0, 0, 0.03]}}]
    sensors: [{{name: s, {}}}]
world: {{objects: [{}]}}
)",
                       sensor, objects);
}

inline double sense(const std::string& sensor, const std::string& objects) {
    return Track(sensing(sensor, objects)).value("s");
}

/// A wall whose face is 1 m from the origin, along a normal at this bearing. `keys` start with a comma.
inline std::string wall_at(double bearing, const std::string& keys = "") {
    return fmt::format("{{box: [0.2, 20, 4], at: [{}, {}, 2], yaw: {}{}}}", 1.1 * std::cos(bearing),
                       1.1 * std::sin(bearing), bearing, keys);
}

/// A wall across the x axis whose face is this far from the origin.
inline std::string wall_ahead(double distance, const std::string& keys = "") {
    return fmt::format("{{box: [0.2, 20, 4], at: [{}, 0, 2]{}}}", distance + 0.1, keys);
}

/// One value of the sensor `s` in each of some ticks, with noise on.
inline std::vector<double> noisy_samples(const std::string& yaml, int ticks, std::size_t index = 0) {
    Track track(yaml + "\nnoise: true\nphysics: {engine: kinematic, step: 0.1}");
    std::vector<double> samples;
    track.run(0.1 * ticks, [&] { samples.push_back(track.value("s", index)); });
    return samples;
}

inline double mean_of(const std::vector<double>& samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

inline double spread_of(const std::vector<double>& samples) {
    const double squares = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
    return std::sqrt(std::max(squares / static_cast<double>(samples.size()) - std::pow(mean_of(samples), 2), 0.0));
}

}  // namespace simrob::host::test
