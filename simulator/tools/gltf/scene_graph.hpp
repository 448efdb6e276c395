// The tree of nodes, and how each moves, appears and vanishes. It takes our axes, and writes those of glTF.
#pragma once

#include <deque>
#include <optional>

#include "tools/gltf/document.hpp"
#include "tools/gltf/track.hpp"

namespace simrob::host::gltf {

using NodeId = std::size_t;

struct Node {
    std::string name;
    std::optional<NodeId> parent;
    Pose pose;  ///< in the parent's frame
    Vec3 scale = Vec3::Ones();
    Json content = Json::object();  ///< its further keys, such as "mesh"
    double tolerance = 2e-4;        ///< of each coordinate in metres, and of each number of the quaternion
};

/// How a node gets to a new pose.
enum class Transition {
    smooth,  ///< unless it is too far to have travelled
    edited,  ///< the same, when a hand may have carried it
    cut,
};

class SceneGraph {
public:
    /// What follows happens at this time of the animation, in seconds. It starts at 0.
    void advance_to(double time);

    NodeId add(Node node);
    /// Call in every tick for a node that moves smoothly.
    void move(NodeId id, const Pose& pose, Transition transition = Transition::smooth);
    /// A node that is first shown after the start was hidden until then. glTF can hide one only by a scale of 0.
    void show(NodeId id, bool is_shown);

    /// About what `write` will add to a file.
    std::size_t byte_count() const;
    /// `timekeeper` is a node that stands still. It gets keyframes at both ends, so that the animation has its full
    /// length whatever moves. Returns the number of all keyframes.
    std::size_t write(Document& document, NodeId timekeeper);

private:
    struct Entry {
        Node node;
        Track translation;
        Track rotation;
        double last_step = 0;  ///< m
        std::optional<bool> starts_shown;
        std::vector<float> toggles{0};  ///< 0, and then the times at which it appears or vanishes
        std::vector<NodeId> children;
    };

    void add_sample(Track& track, const Vec4& value, bool is_cut);
    static Json describe(const Entry& entry);

    std::deque<Entry> entries_;
    double time_ = 0;
    double cut_length_ = 0;  ///< s
    std::size_t keyframe_bytes_ = 0;
};

}  // namespace simrob::host::gltf
