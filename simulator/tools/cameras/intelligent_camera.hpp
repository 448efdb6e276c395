// The intelligent camera: it cuts to a clear view of the most important event, follows what moves, and otherwise
// stands.
#pragma once

#include <vector>

#include "tools/cameras/scene_queries.hpp"
#include "tools/cameras/view.hpp"

namespace simrob::host::viewer {

class IntelligentCamera {
public:
    /// Call with every tick, since an event may be over before the next frame.
    void observe(const Situation& situation);
    /// Call with every frame. Without an event it leaves `view` as it is. Returns whether it has made a cut.
    bool aim(const Situation& situation, const SceneQueries& queries, View& view);
    /// For when the view has been somebody else's.
    void cut_anew() { shown_.reset(); }

    /// Of the event that is shown, or "".
    const std::string& caption() const { return caption_; }

private:
    /// An event that holds of somebody, or did a moment ago.
    struct Happening {
        std::size_t event = 0;  ///< as World::camera_events
        std::string who;
        double since = 0;
        double until = 0;
    };

    const Happening* most_important(const Situation& situation) const;

    std::vector<Happening> happenings_;
    std::optional<Happening> shown_;
    std::string caption_;
    double next_search_ = 0;  ///< the time before which a view that is blocked is borne with
};

}  // namespace simrob::host::viewer
