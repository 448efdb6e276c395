// simrob new: a starter controller and its scenario.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/subcommand.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/installation.hpp"
#include "tools/starter/starter.hpp"

namespace simrob::host {
namespace {

ExitStatus start_project(StarterRequest request, const Console& console) {
    request.prefix = installation_prefix();
    const auto [files, next] = write_starter(request);
    const Json json{{"folder", request.folder}, {"language", request.language}, {"files", files}, {"next", next}};
    console.print(console.json
                      ? to_text(json)
                      : fmt::format("Wrote:\n  {}\nNext:\n  {}\n", fmt::join(files, "\n  "), fmt::join(next, "\n  ")));
    return ExitStatus::ok;
}

}  // namespace

Subcommand new_subcommand() {
    const auto options = std::make_shared<StarterRequest>();
    return {"new",
            "Start a controller of your own, with a scenario to run it in",
            {"simrob new mine --lang cpp", "simrob new mine --lang python"},
            {{"DIR", &options->folder, "", "The folder to write to. No file in it is overwritten", true},
             {"--lang", &options->language, "c|cpp|python", "The controller's language (default cpp)"}},
            [options](const Console& console) { return start_project(*options, console); }};
}

}  // namespace simrob::host
