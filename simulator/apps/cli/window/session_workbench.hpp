// The window's buttons, carried out on a session.
#pragma once

#include <memory>

#include "apps/viewer/workbench.hpp"

namespace simrob::host {

class Session;

/// `session` is loaded, and must outlive the result.
std::unique_ptr<Workbench> make_workbench(Session& session);

}  // namespace simrob::host
