// What the command line can choose about a picture.
#pragma once

#include <array>
#include <optional>

namespace simrob::host {

struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

inline constexpr PixelSize standard_size{1280, 720};

enum class CameraMode { follow, orbit, top, on_board, intelligent };
inline constexpr std::array camera_names{"follow", "orbit", "top", "on_board", "intelligent"};

/// A camera that stands still. Both points are in the world frame.
struct Viewpoint {
    std::array<double, 3> eye;
    std::array<double, 3> target;
};

struct Framing {
    std::optional<CameraMode> camera;  ///< otherwise intelligent if the scenario lists events, and else follow
    std::optional<PixelSize> size;
    double speed = 1;                    ///< simulated seconds to a second of watching
    std::optional<Viewpoint> viewpoint;  ///< where an orbit camera starts
    bool shows_panels = true;
    bool starts_with_handout = false;
    bool starts_in_editor = false;  ///< paused, and in the World tab
    bool is_visit = false;          ///< another run waits for this one to be left
};

}  // namespace simrob::host
