// A run that is opened by a click, and not by a command.
#pragma once

#include <memory>

#include "apps/cli/console.hpp"
#include "core/model/run_spec.hpp"

namespace simrob::host {

class Session;

/// It is loaded, and starts again whenever one of its files is saved.
std::unique_ptr<Session> open_session(const RunSpec& spec, const Console& console);

}  // namespace simrob::host
