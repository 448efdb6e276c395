#include "tools/cameras/intelligent_camera.hpp"

#include <algorithm>
#include <tuple>

namespace simrob::host::viewer {
namespace {

/// An event stays in the picture this long after it is over, so that a condition that flickers makes no cuts. Seconds.
constexpr double lingering = 1;

/// What has to be in the picture.
class Shot {
public:
    Shot(const Situation& situation, const SceneQueries& queries, Entity subject, std::optional<Entity> partner)
        : situation_(situation), queries_(queries), subject_(subject) {
        const Bounds extent = situation.extent_of(subject);
        const Pose& pose = situation.pose_of(subject);
        size_ = extent.diagonal().norm();
        target_ = pose.to_parent(extent.center());
        marks_ = {target_};
        for (const double x : {-0.5, 0.5}) {
            for (const double y : {-0.5, 0.5}) {
                marks_.push_back(pose.to_parent(extent.center() + extent.sizes().cwiseProduct(Vec3(x, y, 0))));
            }
        }
        const Vec3 gap = partner ? Vec3(situation.pose_of(*partner).position - target_) : Vec3::Zero();
        spread_ = gap.head<2>().norm() < 6 * size_ ? gap.head<2>().norm() : 0;  // or the subject would be a speck
        if (spread_ > 0) target_.head<2>() += gap.head<2>() / 2;
    }

    /// The share of the subject that is in the picture and not hidden.
    double clearness(const View& view) const {
        const auto is_seen = [&](const Vec3& mark) {
            constexpr double safe_radius = 0.46;  // in picture heights
            return view.project(mark).value_or(Vec2::Ones()).norm() < safe_radius &&
                   !queries_.first_hit(mark, view.eye(), situation_, [&](Entity other) { return other != subject_; });
        };
        return static_cast<double>(std::ranges::count_if(marks_, is_seen)) / static_cast<double>(marks_.size());
    }

    /// The lowest and widest that is clear, and among those the nearest to one from the subject's front left.
    View best_view() const {
        constexpr int headings = 12;
        const double widest = (2.4 * size_ + 1.2 * spread_) / View::height_at(1);
        const double facing = situation_.pose_of(subject_).yaw() + 225 * degree;
        View best;
        double best_score = -1;
        for (const double distance : {widest, 0.55 * widest, 1.5 * size_}) {
            for (const double elevation :
                 {24 * degree, 40 * degree, 60 * degree, 80 * degree, 89.9 * degree, 8 * degree}) {
                for (int i = 0; i < headings; ++i) {
                    const int turns = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
                    const View view{distance == widest ? target_ : marks_.front(), facing + 2 * pi * turns / headings,
                                    elevation, distance};
                    const double score = score_of(view);
                    if (score == 2) return view;
                    if (score > best_score) std::tie(best, best_score) = std::pair(view, score);
                }
            }
        }
        return best;
    }

    /// `view`, moved as little as keeps the subject near its middle.
    View followed(View view) const {
        const Vec3 lag = marks_.front() - view.target;
        const double slack = std::min(spread_ / 2 + 0.1 * size_, 0.25 * View::height_at(view.distance));
        if (lag.norm() > slack) view.target += lag * (1 - slack / lag.norm());
        return view;
    }

private:
    /// From 0 to 2. One that only just clears a wall would be hidden again at once.
    double score_of(View view) const {
        const double own = clearness(view);
        view.elevation *= 0.8;
        return own < 1 ? own : 1 + clearness(view);
    }

    const Situation& situation_;
    const SceneQueries& queries_;
    Entity subject_;
    double size_;
    double spread_;  ///< from the subject to its partner, if both are to be seen
    Vec3 target_;
    std::vector<Vec3> marks_;  ///< the subject's middle, and its corners at that height
};

}  // namespace

void IntelligentCamera::observe(const Situation& situation) {
    const double now = situation.now.time;
    std::erase_if(happenings_, [&](const Happening& old) { return old.until < now || old.since > now; });
    const std::vector<CameraEvent>& events = situation.world.camera_events;
    for (std::size_t event = 0; event < events.size(); ++event) {
        for (const Entity who : situation.meeting(events[event].when)) {
            const std::string& name = situation.name_of(who);
            const auto known = std::ranges::find_if(
                happenings_, [&](const Happening& old) { return old.event == event && old.who == name; });
            (known != happenings_.end() ? *known : happenings_.emplace_back(Happening{event, name, now})).until =
                now + lingering;
        }
    }
}

/// Among equals, the newest.
const IntelligentCamera::Happening* IntelligentCamera::most_important(const Situation& situation) const {
    const auto found = std::ranges::max_element(happenings_, {}, [&](const Happening& happening) {
        return std::pair(situation.world.camera_events[happening.event].priority, happening.since);
    });
    return found != happenings_.end() ? &*found : nullptr;
}

bool IntelligentCamera::aim(const Situation& situation, const SceneQueries& queries, View& view) {
    const Happening* chosen = most_important(situation);
    const CameraEvent* event = chosen != nullptr ? &situation.world.camera_events[chosen->event] : nullptr;
    const std::optional<Entity> subject =
        event != nullptr ? situation.find(event->watch.empty() ? chosen->who : event->watch) : std::nullopt;
    if (!subject) {
        shown_.reset();
        caption_.clear();
        return false;
    }
    const bool is_new = !shown_ || shown_->event != chosen->event || shown_->who != chosen->who;
    shown_ = *chosen;
    caption_ = event->name.empty() ? chosen->who : chosen->who + ": " + event->name;

    const Shot shot(situation, queries, *subject,
                    event->watch.empty() ? situation.find(event->when.other) : std::nullopt);
    view = shot.followed(view);
    const double now = situation.now.time;
    if (!is_new && (now < next_search_ || shot.clearness(view) == 1)) return false;
    view = shot.best_view();
    constexpr double patience = 0.4;  // s; a search that found nothing clear was long
    next_search_ = shot.clearness(view) < 1 ? now + patience : now;
    return true;
}

}  // namespace simrob::host::viewer
