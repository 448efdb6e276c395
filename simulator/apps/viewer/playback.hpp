// Paces a run against the wall clock, and blends its ticks into smooth motion.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "apps/viewer/playback_source.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host::viewer {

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

    using Observer = std::function<void(const Snapshot&)>;

    /// `observer` sees every tick that is played.
    explicit Playback(PlaybackSource& source, Observer observer = {});

    /// Call when the source's time has jumped: the picture goes there.
    void jump();
    /// Call when the source has been edited: the picture keeps its time.
    void refresh();

    /// Catches up with `elapsed` real seconds. Once `out_of_time` says so it stops, and never makes up the rest.
    void play(double elapsed, const std::function<bool()>& out_of_time);
    /// Pauses on the next tick.
    void step();

    /// Stops a live run.
    void toggle_pause();
    void faster();
    void slower();
    void set_paused(bool paused) { paused_ = paused; }
    void set_speed(double speed) { speed_ = speed; }

    bool is_live() const { return source_.is_live(); }
    bool paused() const { return paused_; }
    double speed() const { return speed_; }
    double time() const { return time_; }
    Moment moment() const;
    /// The run's ending, once the picture has reached it.
    std::optional<Ending> ending() const;

private:
    void tick();
    void run_flat_out(const std::function<bool()>& out_of_time);
    bool shows_latest() const;

    PlaybackSource& source_;
    Observer observer_;
    Snapshot previous_;
    Snapshot latest_;
    double time_;  ///< of the picture, between the two snapshots
    double speed_ = 1;
    bool paused_ = false;
};

}  // namespace simrob::host::viewer
