#include "viewer/marks.hpp"

#include <algorithm>
#include <numeric>

#include "viewer/overlays.hpp"
#include "viewer/people_marks.hpp"

namespace simrob::viewer {
namespace {

/// The chosen robot and the few nearest to the middle of the view. A crowd's beams would hide the crowd.
std::vector<std::size_t> robots_with_overlays(const Theatre& theatre) {
    constexpr std::size_t most = 4;
    const std::vector<RobotSnapshot>& robots = theatre.moment().snapshot.robots;
    std::vector<std::size_t> indices(robots.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, [&](std::size_t i) {
        return i == theatre.chosen_robot() ? -1
                                           : (robots[i].links.front().position - theatre.camera().view().target).norm();
    });
    indices.resize(std::min(indices.size(), most));
    return indices;
}

}  // namespace

Sketch sketch_marks(Presenter& presenter, const Layout& layout, bool has_shadows) {
    const Theatre& theatre = presenter.theatre;
    const Snapshot& now = theatre.moment().snapshot;
    Sketch sketch(presenter.view(), layout.scene.height / layout.scale);
    for (std::size_t i = 0; i < now.robots.size() && !has_shadows; ++i) {
        sketch_shade(sketch, theatre.robots()[i]->extent, now.robots[i].links.front());
    }
    sketch_people(sketch, theatre.show().world().population, now.population);
    sketch_lights(sketch, theatre.show().world().population, now.population);
    if (presenter.editor && presenter.tab == Tab::sensors && presenter.shows_coverage) {
        if (const CoverageMap* map = presenter.editor->bench().coverage(theatre.chosen_robot())) {
            sketch_coverage(sketch, *map, now.robots[theatre.chosen_robot()].links.front());
        }
    }
    const std::vector<std::size_t> marked = robots_with_overlays(theatre);
    for (const std::size_t i : marked) {
        if (presenter.shows_trails) sketch_trails(sketch, theatre.journal().trail(i), now.robots[i], now.time);
        if (presenter.shows_beams) sketch_beams(sketch, *theatre.robots()[i], now.robots[i]);
        sketch_drawings(sketch, now.robots[i].report, theatre.moment().reported_from[i]);
    }

    sketch.draw_on_top();
    for (const std::size_t i : marked) {
        sketch_contacts(sketch, theatre.journal().bookmarks(i), now.robots[i], now.time);
    }
    if (const Tool* tool = presenter.tool()) tool->sketch(sketch, theatre.site());
    return sketch;
}

}  // namespace simrob::viewer
