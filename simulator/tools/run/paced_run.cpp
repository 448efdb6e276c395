#include "tools/run/paced_run.hpp"

#include "core/episode/episode.hpp"

namespace simrob::host {

void PacedRun::describe_as(const Simulation& simulation, const std::string& manner) {
    const Episode& episode = simulation.episode();
    title = title_of(simulation.spec()) + " (" + manner + ")";
    world = &episode.scenario().world;
    robots = models_of(episode);
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
        tasks.push_back(episode.task_of(robot));
    }
    first = simulation.snapshot();
}

}  // namespace simrob::host
