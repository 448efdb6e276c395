// Each shell's way to say what may follow `simrob`.
#pragma once

#include <string>
#include <vector>

namespace simrob::host {

/// What may stand in one place of a command line.
struct Candidates {
    std::vector<std::string> words;
    bool files = false;
};

struct CompletedOption {
    std::string name;  ///< one spelling, such as "-j" or "--jobs"
    std::string help;
    bool takes_value = false;
    Candidates values;
};

struct CompletedCommand {
    std::string name;
    std::string summary;
    std::vector<CompletedOption> options;
    Candidates arguments;  ///< those that are known by their place
};

std::string bash_completion(const std::vector<CompletedCommand>& commands);
std::string zsh_completion(const std::vector<CompletedCommand>& commands);
std::string fish_completion(const std::vector<CompletedCommand>& commands);

}  // namespace simrob::host
