// The option --include, which the commands that write a trace share.
#pragma once

#include "apps/cli/subcommand.hpp"
#include "io/results/trace.hpp"

namespace simrob::host {

struct TraceOptions {
    std::vector<std::string> included;

    Option option() {
        return {"--include", &included, "KINDS", "Add more rows to the trace: objects, people or objects,people"};
    }
    /// Throws InputError.
    TraceExtras parsed() const;
};

}  // namespace simrob::host
