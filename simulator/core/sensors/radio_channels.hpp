// The radios of all robots, by channel.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <vector>

namespace simrob::host {

class Vehicle;

struct Packet {
    double arrives_at = 0;
    std::vector<double> values;  ///< the sender's id, then the message
    std::size_t sender = 0;      ///< its place on the channel
};

struct Station {
    const Vehicle* robot = nullptr;
    int id = 0;
    std::size_t message_size = 0;
    std::vector<Packet> on_the_way;  ///< to this station, in order of sending
};

struct RadioChannels {
    std::map<int, std::deque<Station>> channels;
};

}  // namespace simrob::host
