// The window's edit target, on a session.
#pragma once

#include <memory>

#include "apps/viewer/edit_target.hpp"

namespace simrob::host {

class Session;

/// `session` must outlive it.
std::unique_ptr<EditTarget> make_edit_target(Session& session);

}  // namespace simrob::host
