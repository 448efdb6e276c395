#include "apps/cli/subcommand.hpp"

namespace simrob::host {

std::vector<Subcommand> all_subcommands() {
    return {
        start_subcommand(),
        run_subcommand(),
        join_subcommand(),
        replay_subcommand(),
        export_subcommand(),
        inspect_subcommand(),
        // For experiments and classes.
        batch_subcommand(),
        merge_subcommand(),
        coverage_subcommand(),
        optimize_subcommand(),
        grade_subcommand(),
        check_subcommand(),
        // For the bundled controllers that learn and navigate.
        train_subcommand(),
        map_subcommand(),
        // For real robots.
        drive_subcommand(),
        serve_subcommand(),
        calibrate_subcommand(),
        // For getting started.
        new_subcommand(),
        list_subcommand(),
        schema_subcommand(),
        completion_subcommand(),
    };
}

}  // namespace simrob::host
