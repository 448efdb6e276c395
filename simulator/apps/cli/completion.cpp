// simrob completion: a script for the user's shell, made from the table of commands and the bundled names.
#include <map>
#include <sstream>

#include "apps/cli/completion_scripts.hpp"
#include "apps/cli/subcommand.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/installation.hpp"
#include "tools/starter/catalogue.hpp"

namespace simrob::host {
namespace {

std::vector<std::string> split_spellings(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

/// The help says it all: a value shown as "a|b" is one of those, and "ROBOT" or "--robot" takes a bundled robot.
Candidates candidates_for(const Option& option, const std::vector<CatalogueSection>& catalogue) {
    if (option.value_name.find('|') != std::string::npos) return {split_spellings(option.value_name, '|')};
    const std::string noun = lower_case(option.name.substr(option.name.find_first_not_of('-')));
    const bool takes_any_name = noun == "file" && option.help.find("bundled") != std::string::npos;
    Candidates candidates{{}, true};
    for (const CatalogueSection& section : catalogue) {
        const bool has_own_command = section.noun == "assignment" || section.noun == "study";
        if (section.noun != noun && (!takes_any_name || has_own_command)) continue;
        for (const CatalogueEntry& entry : section.entries) {
            candidates.words.push_back(entry.name);
        }
    }
    return candidates;
}

CompletedCommand completed_command(const Subcommand& subcommand, const std::vector<CatalogueSection>& catalogue) {
    CompletedCommand command{subcommand.name,
                             subcommand.summary,
                             {{"--help", "Show the options and examples"}, {"--json", "Print the result as JSON"}}};
    for (const Option& option : subcommand.options) {
        const Candidates values = candidates_for(option, catalogue);
        if (option.name.starts_with('-')) {
            for (const std::string& name : split_spellings(option.name, ',')) {
                command.options.push_back({name, option.help, !std::holds_alternative<bool*>(option.target), values});
            }
        } else {
            command.arguments.words.insert(command.arguments.words.end(), values.words.begin(), values.words.end());
            command.arguments.files = command.arguments.files || values.files;
        }
    }
    return command;
}

ExitStatus print_completion(const std::string& shell, const Console& console) {
    const std::map<std::string, decltype(&bash_completion)> writers{
        {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
    if (!writers.contains(shell)) throw InputError({}, unknown_name("shell", shell, {"bash", "zsh", "fish"}));

    const std::vector<CatalogueSection> catalogue = bundled_catalogue(installation_prefix());
    std::vector<CompletedCommand> commands;
    for (const Subcommand& subcommand : all_subcommands()) {
        commands.push_back(completed_command(subcommand, catalogue));
    }
    const std::string script = writers.at(shell)(commands);
    console.print(console.json ? to_text({{"shell", shell}, {"script", script}}) : script);
    return ExitStatus::ok;
}

}  // namespace

Subcommand completion_subcommand() {
    const auto shell = std::make_shared<std::string>();
    return {"completion",
            "Print a script that completes simrob's commands in your shell",
            {"source <(simrob completion bash)", "simrob completion fish | source"},
            {{"SHELL", shell.get(), "bash|zsh|fish", "The shell that you use", true}},
            [shell](const Console& console) { return print_completion(*shell, console); }};
}

}  // namespace simrob::host
