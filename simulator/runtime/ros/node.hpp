// A member of a ROS 2 network, through DDS alone.
#pragma once

#include <memory>

#include "io/ros/topics.hpp"

namespace simrob::host::ros {

/// With neither an interface nor a peer, nothing leaves this computer or comes into it.
struct Network {
    int domain = 0;
    std::string interface;  ///< a name or an address
    std::vector<std::string> peers;

    bool is_local() const { return interface.empty() ? peers.empty() : interface == "lo" || interface == "127.0.0.1"; }
    /// "ROS 2 domain 0, on this computer alone"
    std::string to_text() const;
};

/// Another node's publisher or subscription.
struct Endpoint {
    std::string topic;
    std::string type;
    bool is_publisher = false;
    bool is_reliable = false;
};

struct Received {
    Topic topic;
    std::string bytes;
};

/// Use it from one thread at a time. Failures throw LinkError.
class Node {
public:
    virtual ~Node() = default;

    virtual std::vector<Endpoint> discover() = 0;
    /// The first message does this too, but only those who are already connected get that.
    virtual void advertise(const Topic& topic) = 0;
    /// Reliably, which suits any subscriber. It never waits.
    virtual void publish(const Topic& topic, const std::string& bytes) = 0;
    virtual bool has_subscribers(const Topic& topic) = 0;
    /// Whether all that take it reliably have confirmed its messages in time.
    virtual bool wait_until_delivered(const Topic& topic, double seconds) = 0;

    /// A reliable subscription hears only reliable publishers. A second call changes nothing.
    virtual void subscribe(const Topic& topic, bool is_reliable) = 0;
    /// Of a topic that it subscribes to.
    virtual int count_publishers(const Topic& topic) = 0;
    /// What has come since the last call.
    virtual std::vector<Received> receive() = 0;
};

std::unique_ptr<Node> join_network(const Network& network);

}  // namespace simrob::host::ros
