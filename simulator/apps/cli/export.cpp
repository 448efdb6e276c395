// simrob export: a recording or a result store as CSV, or a recording as a ROS 2 bag or an animated glTF.
#include "tools/inspect/export.hpp"
#include "apps/cli/output_file.hpp"
#include "apps/cli/trace_options.hpp"
#include "io/results/json.hpp"
#include "io/results/result_store.hpp"
#include "io/ros/mcap_reader.hpp"
#include "tools/bag/bag_export.hpp"
#include "tools/gltf/gltf_export.hpp"

namespace simrob::host {
namespace {

struct ExportOptions {
    std::string file;
    std::string out = "-";
    TraceOptions rows;
    // For glTF.
    std::string start;
    std::string end;
    std::string follow;
    std::string max_size;
};

ExitStatus export_glb(const ExportOptions& options, const Console& console) {
    if (options.rows.parsed().any())
        throw InputError(Location::in_option("--include"), "a .glb file always has objects and people; leave this out");
    if (is_result_store(options.file)) {
        throw InputError(Location::in_file(options.file),
                         "a batch's results hold no poses; record one of its runs with `simrob run --record FILE`");
    }
    GltfRequest request{.recording = options.file, .out = console.output_path(options.out), .followed = options.follow};
    if (!options.start.empty()) request.start = read_option("--start", options.start, rule::time);
    if (!options.end.empty()) request.end = read_option("--end", options.end, rule::time);
    if (!options.max_size.empty()) request.most_bytes = read_byte_size(option_value("--max-size", options.max_size));
    check_output("--out", options.out, ".glb", is_exported_gltf);
    const GltfSummary made = export_gltf(request);
    if (console.json) {
        console.print(to_text({{"file", options.out},
                               {"bytes", made.bytes},
                               {"start", made.start},
                               {"duration", made.duration},
                               {"nodes", made.nodes},
                               {"keyframes", made.keyframes},
                               {"cameras", made.cameras}}));
    }
    return ExitStatus::ok;
}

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
        throw InputError(Location::in_file(options.file),
                         "this is a ROS 2 bag already; give a recording made by SimRob");
    const std::string out = lower_case(options.out);
    if (out.ends_with(".glb")) return export_glb(options, console);
    if (out.ends_with(".gltf")) {
        throw InputError(Location::in_option("--out " + options.out),
                         "SimRob writes glTF as one binary file; end the name with .glb");
    }
    if (!(options.start + options.end + options.follow + options.max_size).empty())
        throw InputError({},
                         "--start, --end, --follow and --max-size are for glTF; leave them out, or add --out FILE.glb");
    if (out.ends_with(".mcap")) return export_mcap(options, console);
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
    return {
        "export",
        "Convert a recording to CSV, a ROS 2 bag or an animated glTF, or a batch's results to CSV",
        {"simrob export run.db > run.csv", "simrob export run.db --out run.mcap", "simrob export run.db --out run.glb"},
        {{"FILE", &options->file, "", "A file written by `simrob run --record` or `simrob batch --out`", true},
         {"-o,--out", &options->out, "FILE", "The .csv, .mcap or .glb file to write (default: CSV on standard output)"},
         options->rows.option(),
         {"--start", &options->start, "S", "For glTF: start at this time of the recording (default: 0)"},
         {"--end", &options->end, "S", "For glTF: end at this time of the recording, such as 30 or 2min"},
         {"--follow", &options->follow, "ROBOT", "For glTF: the robot that the cameras follow (default: the first)"},
         {"--max-size", &options->max_size, "SIZE", "For glTF: the maximum size of the file (default: 500MB)"}},
        [options](const Console& console) { return export_file(*options, console); }};
}

}  // namespace simrob::host
