// simrob merge: joins result stores.
#include "io/results/merge.hpp"
#include "apps/cli/batch_report.hpp"
#include "apps/cli/output_file.hpp"

namespace simrob::host {
namespace {

struct MergeOptions {
    Words stores;
    std::string out;
    std::string report;
};

ExitStatus merge_command(const MergeOptions& options, const Console& console) {
    check_output("--report", options.report, ".html");
    check_output("--out", options.out, ".db", is_result_store);
    const ResultStore whole = merge_stores(options.stores, options.out);
    present_summary(BatchSummary(whole), whole, options.report, console);
    return ExitStatus::ok;
}

}  // namespace

Subcommand merge_subcommand() {
    const auto options = std::make_shared<MergeOptions>();
    return {"merge",
            "Combine the result files of a batch that was run in parts (shards)",
            {"simrob merge shard*.db --out parking.db --report parking.html"},
            {{"STORE", &options->stores, "", "Result files written by `simrob batch`", true},
             {"--out", &options->out, "FILE.db",
              "The file that gets all the results. Results that are already in it are kept", true},
             {"--report", &options->report, "FILE.html", "Write a web page with tables and plots"}},
            [options](const Console& console) { return merge_command(*options, console); }};
}

}  // namespace simrob::host
