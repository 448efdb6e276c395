// Paces a run against the wall clock, blends its ticks into smooth motion, and goes back among those that it has kept.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "apps/viewer/kept_ticks.hpp"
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
    /// Simulated seconds to a real one. The last is as fast as it can.
    static constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, infinity};

    using Observer = std::function<void(const Snapshot&)>;

    static constexpr std::size_t usual_memory = 200'000'000;  ///< bytes

    /// `observer` sees every tick each time that it is played. `memory` is for the past of a source that cannot seek.
    explicit Playback(PlaybackSource& source, Observer observer = {}, std::size_t memory = usual_memory);

    /// Call when the source's time has jumped: the picture goes there.
    void jump();
    /// Call when the source has been edited: the picture shows its present, and the past is forgotten.
    void refresh();
    /// Shows the last kept tick that is no later. The source stays where it is, until playing has caught up with it.
    void rewind(double time);
    const KeptTicks& kept() const { return ticks_; }
    bool is_in_past() const { return ticks_behind_ > 0; }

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
    /// Whether the commands and reports in the picture answer the readings of the tick before, and not those beside
    /// them.
    bool shows_earlier_decisions() const;

private:
    /// Its controllers have not yet answered a snapshot's readings. Their answer comes with the next one.
    bool decides_late() const { return source_.seekable() == nullptr && !source_.is_live(); }
    void tick();
    void run_at_full_speed(const std::function<bool()>& out_of_time);
    bool shows_latest() const;
    bool has_next_tick() const { return is_in_past() || !source_.ending(); }
    // The ticks on either side of the picture.
    std::size_t latest_index() const { return ticks_.size() - 1 - ticks_behind_; }
    const Snapshot& latest() const { return ticks_[latest_index()]; }
    const Snapshot& previous() const { return ticks_[std::max<std::size_t>(latest_index(), 1) - 1]; }

    PlaybackSource& source_;
    Observer observer_;
    KeptTicks ticks_;
    std::size_t ticks_behind_ = 0;  ///< the source
    double time_ = 0;               ///< of the picture
    double speed_ = 1;
    bool paused_ = false;
};

}  // namespace simrob::host::viewer
