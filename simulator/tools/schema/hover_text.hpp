// What an editor shows when the mouse rests on a key.
#pragma once

#include "tools/schema/format.hpp"
#include "tools/schema/manual_tables.hpp"

namespace simrob::host {

/// Markdown: the meaning, then the forms that the value may take, then the default. `manual` may be null.
std::string hover_text(const ValueFormat& format, const ManualEntry* manual);

}  // namespace simrob::host
