// Marks one submission: unpacks, builds and runs it, apart from all others.
#pragma once

#include "tools/grade/mark.hpp"

namespace simrob::host {

/// Nothing if the `earlier` mark, if there is one, still holds. The result does not depend on `jobs`.
/// Its evidence is left in `scratch`, an empty folder. Throws Stopped if asked to stop.
std::optional<Mark> mark_submission(const Exam& exam, const Submission& submission, const std::optional<Mark>& earlier,
                                    std::size_t jobs, const std::filesystem::path& scratch,
                                    const std::stop_token& stop);

}  // namespace simrob::host
