// `run --share`: its options, and hosting the run.
#pragma once

#include "apps/cli/output_options.hpp"

namespace simrob::host {

struct ShareOptions {
    bool is_on = false;
    std::string listen;
    std::vector<std::string> seats;

    void add_to(std::vector<Option>& options);
    /// Throws InputError if any is given without --share.
    void check() const;
};

/// Prints how to join each seat, and returns once the run has ended and its window, if any, has been closed.
ExitStatus host_shared_run(const RunOptions& options, const ShareOptions& sharing, const Console& console);

}  // namespace simrob::host
