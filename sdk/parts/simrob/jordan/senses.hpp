// Scales readings into a net's inputs. Every range gets the same treatment, and nothing older than a tick is kept.
#pragma once

#include <simrob/jordan/layout.hpp>
#include <simrob/jordan/net.hpp>

namespace simrob::jordan {

/// What the net is told in one tick.
struct Percept {
    std::vector<double> ranges;  ///< as measured, in the order of Layout::rangers
    double yaw = 0;              ///< this and the next two are the odometry's
    double speed = 0;
    double turn_rate = 0;
    bool pull_out = false;  ///< Jordan's "plan": it tells which of two sequences is wanted
};

class Senses {
public:
    explicit Senses(Layout layout) : layout_(std::move(layout)) {}

    Index count() const;
    /// Call once a tick. Most values lie between -1 and 1.
    Eigen::VectorXf scale(const Percept& percept);

private:
    Layout layout_;
    std::vector<double> last_shares_;  ///< each range over its greatest, in the tick before
};

}  // namespace simrob::jordan
