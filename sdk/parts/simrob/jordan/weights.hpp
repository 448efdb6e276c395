// A trained net with all that is needed to use it, and its file.
#pragma once

#include <simrob/jordan/layout.hpp>
#include <simrob/jordan/net.hpp>

namespace simrob::jordan {

/// The states in which a net ends its run.
inline constexpr const char* done_state = "done";
inline constexpr const char* gave_up_state = "gave_up";

struct Weights {
    Layout layout;
    std::vector<std::string> states;  ///< a name for each state unit
    double top_speed = 0;             ///< m/s, for an output of 1
    std::string command;              ///< the one that trained it
    Net net;

    // The output is the speed's square root, so that creeping is learnt as exactly as cruising.
    double speed_for(double output) const;
    double output_for(double speed) const;
};

std::string to_json(const Weights& weights);

/// Throws std::invalid_argument, with the file's name, if it cannot be read or holds anything else.
Weights read_weights(const std::string& path);

}  // namespace simrob::jordan
