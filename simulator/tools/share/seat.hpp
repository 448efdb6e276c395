// What a guest of a shared run may do.
#pragma once

#include "io/recording/recording.hpp"

namespace simrob::host::share {

struct Seat {
    enum class Kind { watch, direct, walk, drive };

    Kind kind = Kind::watch;
    std::size_t subject = 0;  ///< the person to walk, or the robot to drive
    std::string name;         ///< as in "walk:ada"

    /// "watch", "direct", "walk:PERSON" or "drive:ROBOT". Throws InputError.
    static Seat parse(const std::string& name, const RunDescription& run);

    bool is_for_one() const { return kind != Kind::watch; }
};

/// Those that are named. Without names: watch, direct, and one for each guided person and each robot with wheels.
/// Throws InputError.
std::vector<Seat> seats_for(std::vector<std::string> names, const RunDescription& run, const PopulationState& start);

}  // namespace simrob::host::share
