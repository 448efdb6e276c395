#include "apps/viewer/marks.hpp"

#include <algorithm>
#include <numeric>

#include "apps/viewer/hazard_marks.hpp"
#include "apps/viewer/overlays.hpp"
#include "apps/viewer/people_marks.hpp"
#include "apps/viewer/report_marks.hpp"
#include "apps/viewer/task_marks.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

/// The chosen robot and the few nearest to the middle of the view. A crowd's beams would hide the crowd.
std::vector<std::size_t> robots_with_overlays(const ViewModel& view_model) {
    constexpr std::size_t most = 4;
    const std::vector<RobotSnapshot>& robots = view_model.moment().snapshot.robots;
    std::vector<std::size_t> indices(robots.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, [&](std::size_t i) {
        return i == view_model.chosen_robot()
                   ? -1
                   : (robots[i].links.front().position - view_model.camera().view().target).norm();
    });
    indices.resize(std::min(indices.size(), most));
    return indices;
}

/// A shape without a colour of its own shows how it can move.
void label_objects(Sketch& sketch, const World& world) {
    for (const Object& object : world.objects) {
        if (!object.moves() || object.geom.colour || object.geom.mesh || object.looks) continue;
        sketch.label(object.path ? "Object that moves by itself" : "Object that can be pushed", default_colour(object),
                     LegendEntry::Symbol::area);
    }
}

}  // namespace

Sketch sketch_marks(Presenter& presenter, const Layout& layout, bool has_shadows) {
    const ViewModel& view_model = presenter.view_model;
    const Snapshot& now = view_model.moment().snapshot;
    Sketch sketch(presenter.view(), layout.scene.height / layout.scale);
    for (std::size_t i = 0; i < now.robots.size() && !has_shadows; ++i) {
        sketch_shade(sketch, view_model.robots()[i]->extent, now.robots[i].links.front());
    }
    const bool builds = presenter.editor && presenter.tool() == &presenter.editor->world;
    if (builds) presenter.editor->world.grid.sketch(sketch, presenter.view(), floor_level(view_model.site()));
    if (!now.robots.empty()) {
        const std::size_t robot = builds ? 0 : view_model.chosen_robot();  // the World tab sets the first one's task
        if (const std::optional<TaskDescription> task = view_model.source().task(robot))
            sketch_targets(sketch, task->targets);
    }
    label_objects(sketch, view_model.source().world());
    sketch_hazard(sketch, now.population, now.time);
    sketch_people(sketch, view_model.source().world().population, now.population);
    sketch_lights(sketch, view_model.source().world(), now);
    if (presenter.editor && presenter.tab == Tab::sensors && presenter.shows_coverage && !now.robots.empty()) {
        if (const CoverageMap* map = presenter.editor->target().coverage(view_model.chosen_robot())) {
            sketch_coverage(sketch, *map, now.robots[view_model.chosen_robot()].links.front());
        }
    }
    const bool shows_beams = presenter.shows_beams && !(builds && presenter.editor->target().is_previewing());
    const std::vector<std::size_t> marked = robots_with_overlays(view_model);
    for (const std::size_t i : marked) {
        if (presenter.shows_trails) sketch_trails(sketch, view_model.history().trail(i), now.robots[i], now.time);
        if (shows_beams) sketch_beams(sketch, *view_model.robots()[i], now.robots[i]);
        sketch_report(sketch, now.robots[i].report,
                      {view_model.moment().reported_from[i], view_model.history().start(i)});
    }

    if (presenter.seat && presenter.seat->avatar) presenter.seat->avatar->sketch(sketch, now);

    sketch.draw_on_top();
    for (const std::size_t i : marked) {
        sketch_contacts(sketch, view_model.history().bookmarks(i), now.robots[i], now.time);
    }
    if (const Tool* tool = presenter.tool()) tool->sketch(sketch, view_model.site());
    return sketch;
}

}  // namespace simrob::host::viewer
