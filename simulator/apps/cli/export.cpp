// simrob export: a recording or a result store as CSV, or a recording as a ROS 2 bag.
#include "tools/inspect/export.hpp"
#include "apps/cli/output_file.hpp"
#include "apps/cli/trace_options.hpp"
#include "io/results/json.hpp"
#include "io/ros/mcap_reader.hpp"
#include "tools/bag/bag_export.hpp"

namespace simrob::host {
namespace {

struct ExportOptions {
    std::string file;
    std::string out = "-";
    TraceOptions rows;
};

ExitStatus export_mcap(const ExportOptions& options, const Console& console) {
    check_output("--out", options.out, ".mcap");
    if (options.rows.parsed().any())
        throw InputError(Location::in_option("--include"),
                         "a bag holds only the robots; leave this out, or export CSV");
    const std::uint64_t messages = export_bag(options.file, console.output_path(options.out));
    if (console.json) console.print(to_text({{"file", options.out}, {"messages", messages}}));
    return ExitStatus::ok;
}

ExitStatus export_file(const ExportOptions& options, const Console& console) {
    if (ros::is_bag(options.file))
        throw InputError(Location::in_file(options.file), "this is a ROS 2 bag already; give a recording of SimRob's");
    if (lower_case(options.out).ends_with(".mcap")) return export_mcap(options, console);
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
            "Write a recording as CSV or as a ROS 2 bag, or the results of a batch as CSV",
            {"simrob export run.db > run.csv", "simrob export run.db --out run.mcap"},
            {{"FILE", &options->file, "", "Made by `simrob run --record` or `simrob batch --out`", true},
             {"-o,--out", &options->out, "FILE", "A .csv or an .mcap file (default: CSV on standard output)"},
             options->rows.option()},
            [options](const Console& console) { return export_file(*options, console); }};
}

}  // namespace simrob::host
