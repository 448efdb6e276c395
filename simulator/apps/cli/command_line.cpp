#include "apps/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "apps/cli/subcommand.hpp"
#include "apps/cli/window/player.hpp"
#include "core/model/errors.hpp"
#include "io/files/wildcards.hpp"
#include "runtime/platform/application/process_setup.hpp"

namespace simrob::host {
namespace {

void add_option(CLI::App& command, const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        command.add_flag(option.name, **flag, option.help);
        return;
    }
    auto* const* list = std::get_if<std::vector<std::string>*>(&option.target);
    CLI::Option* added = list != nullptr
                             ? command.add_option(option.name, **list, option.help)
                             : command.add_option(option.name, *std::get<std::string*>(option.target), option.help);
    added->type_name(option.value_name)->required(option.required);
    if (option.name.starts_with('-')) {
        added->allow_extra_args(false);
    } else if (list != nullptr) {  // of files
        command.callback([&files = **list] {
            for (const std::string& pattern : std::exchange(files, {})) {
                std::ranges::copy(expand_wildcards(pattern), std::back_inserter(files));
            }
        });
    }
}

void add_subcommand(CLI::App& app, const Subcommand& subcommand, Console& console) {
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
    for (const Option& option : subcommand.options) {
        add_option(command, option);
    }
    command.add_flag("--json", console.json, "Print the result as JSON");
    std::string examples = "Examples:";
    for (const std::string& example : subcommand.examples) {
        examples += "\n  " + example;
    }
    command.footer(examples);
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

/// A server may lack even the window's libraries. There, `simrob` alone prints its help.
bool has_desktop() {
    try {
        return can_draw();
    } catch (const SystemError&) {
        return false;
    }
}

ExitStatus dispatch(int argc, const char* const* argv, Console& console) {
    if (argc == 1 && has_desktop()) return start_subcommand().run(console);
    CLI::App app("SimRob, a simulator for learning mobile robotics. Try: simrob run parking", "simrob");
    app.allow_windows_style_options(false);  // or /a/path would be an option there
    app.set_version_flag("--version", "simrob " SIMROB_VERSION);
    app.require_subcommand(1);

    const std::vector<Subcommand> subcommands = all_subcommands();
    for (const Subcommand& subcommand : subcommands) {
        add_subcommand(app, subcommand, console);
    }
    app.footer("Add --help to a command for its options and examples.");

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
    return std::ranges::find(subcommands, app.get_subcommands().front()->get_name(), &Subcommand::name)->run(console);
}

}  // namespace

ExitStatus run_command_line(int argc, const char* const* argv) {
    set_up_process();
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

}  // namespace simrob::host
