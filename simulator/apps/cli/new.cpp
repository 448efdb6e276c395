// simrob new: a starter controller and its scenario, a new assignment, or a student's copy of one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/run_options.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/installation.hpp"

namespace simrob::host {
namespace {

struct NewOptions {
    std::string folder;
    std::string language;
    std::string from;
    bool is_assignment = false;
};

StarterRequest starter_request(const NewOptions& options) {
    if (std::ranges::count(std::array{!options.language.empty(), !options.from.empty(), options.is_assignment}, true) >
        1)
        throw InputError({}, "give only one of --lang, --from and --assignment");
    if (!options.from.empty()) return request_for_lab(option_value("--from", options.from), options.folder);
    const std::string usual_language = options.is_assignment ? "python" : "cpp";
    return {options.folder, options.language.empty() ? usual_language : options.language, installation_prefix(),
            options.is_assignment};
}

ExitStatus start_project(const StarterRequest& request, const Console& console) {
    const auto [files, next] = write_starter(request);
    const Json json{{"folder", request.folder}, {"language", request.language}, {"files", files}, {"next", next}};
    console.print(console.json
                      ? to_text(json)
                      : fmt::format("Wrote:\n  {}\nNext:\n  {}\n", fmt::join(files, "\n  "), fmt::join(next, "\n  ")));
    return ExitStatus::ok;
}

}  // namespace

Subcommand new_subcommand() {
    const auto options = std::make_shared<NewOptions>();
    return {"new",
            "Create the starting files for a controller, for your work on an assignment, or for a new assignment",
            {"simrob new mine --lang python", "simrob new lab1 --from maze", "simrob new my_lab --assignment"},
            {{"DIR", &options->folder, "", "The folder to write to. No file in it is overwritten", true},
             {"--lang", &options->language, "c|cpp|python", "The controller's language (default cpp)"},
             {"--from", &options->from, "ASSIGNMENT",
              "Copy an assignment's hand-out, scenarios and starter, without its solutions"},
             {"--assignment", &options->is_assignment, "",
              "Create a new assignment, with a hand-out, a judge, a starter and solutions"}},
            [options](const Console& console) { return start_project(starter_request(*options), console); }};
}

}  // namespace simrob::host
