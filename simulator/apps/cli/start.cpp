// simrob start: the start screen.
#include "apps/cli/window/launcher.hpp"
#include "apps/cli/window/player.hpp"
#include "core/model/errors.hpp"

namespace simrob::host {

Subcommand start_subcommand() {
    const auto file = std::make_shared<std::string>();
    return {"start",
            "Open the start screen. On a desktop, `simrob` alone does the same",
            {"simrob start", "simrob start lab/assignment.yaml"},
            {{"FILE", file.get(), "", "A scenario, assignment or recording to open first"}},
            [file](const Console& console) {
                if (!can_draw())
                    throw SystemError(
                        "the start screen needs a desktop, and SimRob's window; without them, use `simrob run`");
                return file->empty() ? go_on({.to_start_screen = true}, ExitStatus::ok, console)
                                     : go_on_from_file(*file, console);
            }};
}

}  // namespace simrob::host
