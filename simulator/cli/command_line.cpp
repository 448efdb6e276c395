#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "cli/inspect.hpp"
#include "cli/run.hpp"

namespace simrob {
namespace {

void add_scenario_options(CLI::App& command, ScenarioOptions& options) {
    const auto repeatable = [&](const char* name, std::vector<std::string>& values, const char* form,
                                const char* help) {
        command.add_option(name, values, help)->type_name(form)->allow_extra_args(false);
    };
    Overrides& overrides = options.overrides;
    command.add_option("--seed", options.seed, "Picks the random world and the noise (default 1)")->type_name("N");
    command.add_option("--duration", overrides.duration, "The most simulated time, such as 30 or 2min")->type_name("S");
    repeatable("--robot", overrides.robots, "[NAME=]R",
               "Another model, YAML or URDF, for the first or the named robot");
    repeatable("--controller", overrides.controllers, "[NAME=]C", "A bundled controller, or the path of a .so file");
    repeatable("--param", overrides.params, "[NAME.]KEY=VALUE", "A controller parameter");
    repeatable("--set", overrides.values, "PATH=VALUE", "Any value, as in robots.baja.sensors.rear.pitch=15deg");
}

/// The error for a word that is no command, which CLI11 would only call unexpected.
void check_command(const CLI::App& app, const std::string& word) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.push_back(command->get_name());
    }
    if (word.starts_with('-') || std::ranges::count(commands, word) > 0) return;
    throw InputError({}, unknown_name("command", word, commands));
}

ExitStatus dispatch(int argc, const char* const* argv, Console& console) {
    CLI::App app("SimRob, a simulator for learning mobile robotics. Try: simrob run parking", "simrob");
    app.set_version_flag("--version", "simrob " SIMROB_VERSION);
    app.require_subcommand(1);

    RunOptions run;
    CLI::App& run_command = *app.add_subcommand("run", "Run one episode of a scenario");
    run_command
        .add_option("SCENARIO", run.scenario.name, "A bundled name, such as parking, or a scenario, mesh or map file")
        ->required();
    add_scenario_options(run_command, run.scenario);
    run_command.add_flag("--headless", run.headless, "Open no window, and run at full speed");
    run_command.add_flag("--in-process")->description("Run controllers in this process, which is the only way so far");
    run_command.add_option("--trace", run.trace, "Write a row for each robot and tick")->type_name("FILE.csv");
    run_command.add_option("--screenshot", run.screenshot, "Save the last frame, then exit")->type_name("FILE.png");

    ScenarioOptions inspect;
    CLI::App& inspect_command =
        *app.add_subcommand("inspect", "Check and describe a mesh, map, robot, URDF, preset, scenario or plugin");
    inspect_command.add_option("FILE", inspect.name, "A bundled name or a path")->required();
    add_scenario_options(inspect_command, inspect);

    for (CLI::App* command : {&run_command, &inspect_command}) {
        command->add_flag("--json", console.json, "Print the result as JSON");
    }

    if (argc > 1) check_command(app, argv[1]);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        console.print(text.str());
        return ExitStatus::ok;
    } catch (const CLI::ParseError& error) {
        if (argc == 1) console.note(app.help());
        throw InputError({}, std::string(error.what()) + "; add --help to see what is accepted");
    }
    return run_command.parsed() ? run_scenario(run, console) : inspect_file(inspect, console);
}

}  // namespace

ExitStatus run_command_line(int argc, const char* const* argv) {
    Console console;
    try {
        return dispatch(argc, argv, console);
    } catch (const InputError& error) {
        return console.fail(ExitStatus::bad_input, error.what());
    } catch (const ControllerError& error) {
        return console.fail(ExitStatus::controller_error, error.what());
    } catch (const std::bad_alloc&) {
        return console.fail(ExitStatus::system_failure, "out of memory; use a smaller world or fewer robots");
    } catch (const std::exception& error) {
        return console.fail(ExitStatus::system_failure, error.what());
    }
}

}  // namespace simrob
