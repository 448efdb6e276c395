// Adds sensors to the chosen robot, drags them over its body, and aims them.
#pragma once

#include "apps/viewer/edit_target.hpp"
#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

class SensorTool final : public Tool {
public:
    Press press(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> drag(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> removal(const ToolContext& site) override;
    bool cancel() override;
    void sketch(Sketch& sketch, const ToolContext& site) const override;

    /// Null if the robot has none of that name.
    const SensorSpec* picked(const ToolContext& site) const;
    void pick(const std::string& name) { picked_ = name; }

    /// It goes on the front of the body, and is picked.
    Edit addition(const std::string& preset, const ToolContext& site);

private:
    std::string picked_;
    bool is_aiming_ = false;
};

/// Whether its pose matters, as that of an encoder does not.
bool is_placeable(const SensorSpec& sensor);

/// On the floor around a robot that stands at `pose`.
void sketch_coverage(Sketch& sketch, const CoverageMap& map, const Pose& pose);

}  // namespace simrob::host::viewer
