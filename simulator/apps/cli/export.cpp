// simrob export: a recording or a result store as CSV.
#include "apps/cli/output_file.hpp"
#include "apps/cli/subcommand.hpp"
#include "apps/cli/trace_options.hpp"
#include "io/recording/recording_reader.hpp"
#include "io/results/json.hpp"
#include "io/results/trace.hpp"
#include "tools/batch/batch.hpp"
#include "tools/batch/summary.hpp"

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
    const TraceExtras extras = options.rows.parsed();
    if (is_result_store(options.file)) {
        if (extras.any())
            throw InputError(Location::in_option("--include"), "a batch's results hold no poses; export a recording");
        const ResultStore store(options.file);
        export_results(store, console.output_path(options.out));
        if (console.json) console.print(to_text({{"file", options.out}, {"rows", BatchSummary(store).episodes}}));
        return ExitStatus::ok;
    }
    RecordingReader recording(options.file);
    TraceWriter trace(console.output_path(options.out), recording.robots(), extras);
    while (recording.next() && recording.is_tick()) {
        trace.add(recording.snapshot(), recording.world());
    }
    trace.finish();
    if (console.json) console.print(to_text({{"file", options.out}, {"rows", trace.row_count()}}));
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
