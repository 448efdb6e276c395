#include "tools/gltf/scene_graph.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host::gltf {
namespace {

Vec4 translation_of(const Pose& pose) {
    const Vec3 at = y_up(pose.position);
    return {at.x(), at.y(), at.z(), 0};
}

std::vector<float> floats_of(const Vec3& vector) {
    return {vector.data(), vector.data() + vector.size()};
}

/// The one animation of a file.
class Animation {
public:
    explicit Animation(Document& document) : document_(document) {}

    void add(NodeId node, const char* path, const char* interpolation, const std::vector<float>& times,
             const std::vector<float>& values) {
        channels_.push_back({{"sampler", samplers_.size()}, {"target", {{"node", node}, {"path", path}}}});
        samplers_.push_back({{"input", document_.add_floats(times, 1, Usage::time)},
                             {"output", document_.add_floats(values, values.size() / times.size(), Usage::keyframe)},
                             {"interpolation", interpolation}});
        keyframes_ += times.size();
    }

    /// Returns the number of keyframes.
    std::size_t finish() {
        document_.add("animations",
                      {{"name", "run"}, {"channels", std::move(channels_)}, {"samplers", std::move(samplers_)}});
        return keyframes_;
    }

private:
    Document& document_;
    Json channels_;
    Json samplers_;
    std::size_t keyframes_ = 0;
};

std::vector<float> alternating_scales(const Vec3& scale, bool starts_shown, std::size_t count) {
    std::vector<float> values;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 now = (i % 2 == 0) == starts_shown ? y_up_scale(scale) : Vec3::Zero();
        values.insert(values.end(), now.data(), now.data() + now.size());
    }
    return values;
}

}  // namespace

void SceneGraph::advance_to(double time) {
    constexpr double usual_cut = 1e-3;  // s; Blender merges keyframes that are much closer
    cut_length_ = std::min(usual_cut, (time - time_) / 3);
    time_ = time;
}

NodeId SceneGraph::add(Node node) {
    const NodeId id = entries_.size();
    if (node.parent) entries_[*node.parent].children.push_back(id);
    if (!node.pose.position.allFinite() || !node.pose.rotation.allFinite()) node.pose = {};
    Track translation(3, node.tolerance, time_, translation_of(node.pose));
    Track rotation(4, node.tolerance, time_, y_up_quaternion(node.pose.rotation));
    entries_.push_back({std::move(node), std::move(translation), std::move(rotation)});
    return id;
}

void SceneGraph::move(NodeId id, const Pose& pose, Transition transition) {
    Entry& entry = entries_[id];
    const Vec4 translation = translation_of(pose);
    Vec4 rotation = y_up_quaternion(pose.rotation);
    if (entry.translation.latest_time() >= time_ || !translation.allFinite() || !rotation.allFinite()) return;
    if (rotation.dot(entry.rotation.latest()) < 0) rotation = -rotation;  // the same turn, by the short way

    // At a low control rate, a fast car goes far in every tick.
    const double step = (translation - entry.translation.latest()).norm();
    const double longest_step =
        std::max(transition == Transition::edited ? 0.05 : 10, 2 * std::exchange(entry.last_step, step));
    const bool is_cut = transition == Transition::cut || step > longest_step;
    add_sample(entry.translation, translation, is_cut);
    add_sample(entry.rotation, rotation, is_cut);
}

/// A cut is over a little before its tick, so that a frame at that very time is past it in spite of rounding.
void SceneGraph::add_sample(Track& track, const Vec4& value, bool is_cut) {
    const std::size_t before = track.byte_count();
    if (is_cut) {
        track.add(time_ - 2 * cut_length_, Vec4(track.latest()));
        track.add(time_ - cut_length_, value);
    }
    track.add(time_, value);
    keyframe_bytes_ += track.byte_count() - before;
}

void SceneGraph::show(NodeId id, bool is_shown) {
    Entry& entry = entries_[id];
    if (!entry.starts_shown) entry.starts_shown = is_shown && time_ == 0;
    const bool was_shown = (entry.toggles.size() % 2 == 1) == *entry.starts_shown;
    if (is_shown == was_shown) return;
    append_later(entry.toggles, time_ - cut_length_);
    keyframe_bytes_ += 4 * sizeof(float);
}

std::size_t SceneGraph::byte_count() const {
    constexpr std::size_t text_for_node = 200;
    return keyframe_bytes_ + text_for_node * entries_.size();
}

Json SceneGraph::describe(const Entry& entry) {
    const Node& node = entry.node;
    Json json = node.content;
    json["name"] = node.name;
    if (!node.pose.position.isZero()) json["translation"] = floats_of(y_up(node.pose.position));
    if (!node.pose.rotation.isIdentity()) json["rotation"] = std::span(entry.rotation.values()).first(4);
    const Vec3 scale = entry.starts_shown.value_or(true) ? y_up_scale(node.scale) : Vec3::Zero();
    if (!scale.isOnes()) json["scale"] = floats_of(scale);
    if (!entry.children.empty()) json["children"] = entry.children;
    return json;
}

std::size_t SceneGraph::write(Document& document, NodeId timekeeper) {
    Animation animation(document);
    Track standstill(3, 0, 0, translation_of(entries_[timekeeper].node.pose));
    if (time_ > 0) standstill.add(time_, Vec4(standstill.latest()));
    standstill.finish();
    animation.add(timekeeper, "translation", "LINEAR", standstill.times(), standstill.values());
    std::vector<NodeId> roots;
    for (Entry& entry : entries_) {
        const NodeId id = document.add("nodes", describe(entry));
        if (!entry.node.parent) roots.push_back(id);
        entry.translation.finish();
        entry.rotation.finish();
        if (entry.translation.varies())
            animation.add(id, "translation", "LINEAR", entry.translation.times(), entry.translation.values());
        if (entry.rotation.varies())
            animation.add(id, "rotation", "LINEAR", entry.rotation.times(), entry.rotation.values());
        if (entry.toggles.size() > 1) {
            animation.add(id, "scale", "STEP", entry.toggles,
                          alternating_scales(entry.node.scale, *entry.starts_shown, entry.toggles.size()));
        }
    }
    document.add("scenes", {{"nodes", roots}});
    return animation.finish();
}

}  // namespace simrob::host::gltf
