// Takes the user's keys and clicks to a shared run, as far as their seat allows. It needs no graphics.
#pragma once

#include "apps/viewer/editing/avatar_tool.hpp"
#include "apps/viewer/editing/people_tool.hpp"
#include "apps/viewer/input.hpp"

namespace simrob::host::viewer {

class SeatControls {
public:
    /// `user` must outlive it.
    explicit SeatControls(Participant& user);

    Participant& participant;
    const Participant::Grant grant;
    PeopleTool people;  ///< the director's
    std::optional<AvatarTool> avatar;

    /// False for what would change the run's time or its world, or look away from the user's own robot or avatar.
    bool allows(Action action) const;
    /// The left button went down and up without a drag.
    void click(const Pointer& pointer, const ToolContext& site, bool is_directing);
    /// One that the user should see, once; or "".
    std::string take_refusal();
};

}  // namespace simrob::host::viewer
