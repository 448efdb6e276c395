// The radios of all robots, by channel.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace simrob::host {

struct Packet {
    double arrives_at = 0;
    std::vector<double> values;  ///< the sender's id, then the message
    std::size_t sender = 0;      ///< its place on the channel
};

struct Station {
    std::size_t robot = 0;  ///< as WorldState::vehicles
    int id = 0;
    std::size_t message_size = 0;
    std::vector<Packet> on_the_way;  ///< to this station, in order of sending
};

using RadioChannels = std::map<int, std::vector<Station>>;

}  // namespace simrob::host
