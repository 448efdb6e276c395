// The window's workbench, on a session.
#pragma once

#include <memory>

#include "viewer/workbench.hpp"

namespace simrob {

class Session;

/// `session` must outlive it.
std::unique_ptr<Workbench> make_workbench(Session& session);

}  // namespace simrob
