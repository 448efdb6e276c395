#include "cli/subcommand.hpp"

namespace simrob {

std::vector<Subcommand> all_subcommands() {
    return {
        run_subcommand(),
        replay_subcommand(),
        export_subcommand(),
        inspect_subcommand(),
    };
}

}  // namespace simrob
