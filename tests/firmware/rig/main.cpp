// firmware_rig SETUP: runs a sketch in a simulated robot, and serves it on a pseudo-terminal.
//
// SETUP is a mapping in YAML or JSON, which tests/firmware/firmware_rig.py writes. The rig prints "ready" once a host
// can connect, and writes its report when the episode has ended.
#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "avr_board.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/yaml/yaml.hpp"
#include "micropython_board.hpp"
#include "rig.hpp"
#include "runtime/link/device_server.hpp"
#include "runtime/simulation/workspace.hpp"

namespace simrob::host::rig {
namespace {

Micros time_or_never(Fields& fields, const std::string& key) {
    const Value* time = fields.optional(key);
    return time != nullptr ? to_micros(rule::number.at_least(0).read(*time)) : Micros::max();
}

void serve(const Value& setup) {
    Fields fields(setup);
    Workspace workspace;
    const int seed = fields.whole_number("seed", rule::number.at_least(0), 1);
    const Overrides overrides{.robots = {fields.required("robot").as_text()}};
    const ScenarioFile scenario(fields.required("scenario"), overrides, workspace.assets);
    const std::filesystem::path firmware = fields.required("firmware").as_path();
    std::unique_ptr<Board> board;
    if (firmware.extension() == ".py") {
        board = std::make_unique<MicroPythonBoard>(fields.required("micropython").as_path(), firmware);
    } else {
        board = std::make_unique<AvrBoard>(firmware);
    }
    Rig rig(*board, scenario.draw(seed), fields.required("wiring"));
    rig.hang_at = time_or_never(fields, "hang_at");

    const DeviceServerOptions options{.lockstep = fields.flag("lockstep", true),
                                      .faults = {.cut_at = time_or_never(fields, "cut_at")}};
    const LinkAddress address = LinkAddress::parse(fields.required("link").as_text());
    std::ofstream report(fields.required("report").as_path());
    fields.finish();

    const std::unique_ptr<Connection> connection = listen_at(address);
    std::cout << "ready\n" << std::flush;
    serve_device(rig, *connection, options, [] { return false; });
    report << rig.report();
}

}  // namespace
}  // namespace simrob::host::rig

int main(int count, char** arguments) {
    try {
        if (count != 2) throw std::invalid_argument("usage: firmware_rig SETUP");
        simrob::host::rig::serve(simrob::host::parse_yaml(arguments[1], simrob::host::Location::in_option("SETUP")));
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
