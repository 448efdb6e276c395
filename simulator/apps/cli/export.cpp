// simrob export: a recording or a result store as CSV.
#include "tools/inspect/export.hpp"
#include "apps/cli/output_file.hpp"
#include "apps/cli/trace_options.hpp"
#include "io/results/json.hpp"

namespace simrob::host {
namespace {

struct ExportOptions {
    std::string file;
    std::string out = "-";
    TraceOptions rows;
};

ExitStatus export_file(const ExportOptions& options, const Console& console) {
    check_output("--out", options.out, ".csv");
    if (console.json && options.out == "-") {
        throw InputError(Location::in_option("--json"),
                         "the CSV and the JSON cannot share standard output; add --out FILE.csv");
    }
    const std::size_t rows = export_csv({options.file, console.output_path(options.out), options.rows.parsed()});
    if (console.json) console.print(to_text({{"file", options.out}, {"rows", rows}}));
    return ExitStatus::ok;
}

}  // namespace

Subcommand export_subcommand() {
    const auto options = std::make_shared<ExportOptions>();
    return {"export",
            "Write a recording, or the results of a batch, as CSV",
            {"simrob export run.db > run.csv", "simrob export run.db --out run.csv"},
            {{"FILE", &options->file, "", "Made by `simrob run --record` or `simrob batch --out`", true},
             {"-o,--out", &options->out, "FILE.csv", "Where to write it (default: standard output)"},
             options->rows.option()},
            [options](const Console& console) { return export_file(*options, console); }};
}

}  // namespace simrob::host
