// Picks a person and guides them, or picks a place.
#pragma once

#include "apps/viewer/editing/tool.hpp"

namespace simrob::host::viewer {

class PeopleTool final : public Tool {
public:
    std::optional<std::size_t> person;
    PlaceId place = no_place;
    bool guides = false;  ///< a click on the floor sends `person` there

    /// Lets go of what another scenario lacks.
    void fit(const Population& population);

    Press press(const Pointer& pointer, const ToolContext& site) override;
    std::optional<Edit> drag(const Pointer& /*pointer*/, const ToolContext& /*site*/) override { return std::nullopt; }
    std::optional<Edit> removal(const ToolContext& /*site*/) override { return std::nullopt; }
    bool cancel() override;
    void sketch(Sketch& sketch, const ToolContext& site) const override;
};

std::optional<std::size_t> person_under(const Pointer& pointer, const Situation& situation);

}  // namespace simrob::host::viewer
