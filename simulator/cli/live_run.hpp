// One episode of `simrob run`: it steps a simulation, writes its trace and recording, and reports as soon as it ends.
#pragma once

#include <chrono>

#include "cli/run_outputs.hpp"
#include "control/simulation.hpp"

namespace simrob {

class LiveRun final : public Show {
public:
    /// Loads the scenario and its controllers, and writes nothing yet. `options` and `console` must outlive it.
    LiveRun(const RunOptions& options, Workspace& workspace, const Console& console);

    void begin(Workspace& workspace);
    /// Call last. Saves what there is of a run that was stopped early.
    ExitStatus close();

    std::string title() const override { return title_of(options_.scenario); }
    const World& world() const override { return simulation_.episode().scenario().world; }
    std::vector<const RobotModel*> robots() const override { return models_of(simulation_.episode()); }
    Snapshot snapshot() const override { return simulation_.snapshot(); }
    std::optional<Ending> ending() const override { return ending_; }
    bool interrupted() const override;
    void advance() override;

private:
    void finish();

    const RunOptions& options_;
    const Console& console_;
    std::vector<std::string> warnings_;
    Simulation simulation_;
    std::optional<RunOutputs> outputs_;
    std::chrono::duration<double> wall_time_{};
    std::optional<Ending> ending_;
};

}  // namespace simrob
