// Paces a run against the wall clock, and blends its ticks into smooth motion.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "model/snapshot.hpp"
#include "viewer/viewer.hpp"

namespace simrob::viewer {

/// What one frame shows: poses between two ticks, and everything else from the nearer tick.
struct Moment {
    Snapshot snapshot;
    std::vector<Pose> reported_from;  ///< each robot's pose at that tick: the frame of its report's drawings
};

/// `fraction` runs from 0 at `before` to 1 at `after`.
Moment blend(const Snapshot& before, const Snapshot& after, double fraction);

class Playback {
public:
    /// Simulated seconds to a real one. The last is flat out.
    static constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, infinity};

    explicit Playback(Show& show);

    /// Catches up with `elapsed` real seconds. Once `out_of_time` says so it stops, and never makes up the rest.
    void play(double elapsed, const std::function<bool()>& out_of_time);
    /// Pauses on the next tick.
    void step();

    /// Stops a live run.
    void toggle_pause();
    void faster();
    void slower();
    void take_speed_from(const Playback& other) { speed_index_ = other.speed_index_; }

    bool is_live() const { return show_.is_live(); }
    bool paused() const { return paused_; }
    double speed() const { return speeds[speed_index_]; }
    double time() const { return time_; }
    Moment moment() const;
    /// The run's ending, once the picture has reached it.
    std::optional<Ending> ending() const;

private:
    void tick();
    void run_flat_out(const std::function<bool()>& out_of_time);
    bool shows_latest() const;

    Show& show_;
    Snapshot previous_;
    Snapshot latest_;
    double time_;  ///< of the picture, between the two snapshots
    std::size_t speed_index_ = 3;
    bool paused_ = false;
};

}  // namespace simrob::viewer
