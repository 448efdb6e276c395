// addr2line finds the lines. backward-cpp and Boost.Stacktrace do so only in the process that crashed, and fail
// test_isolation.py's test_the_line_is_that_of_the_code_that_ran.
#include "runtime/platform/backtrace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <map>
#include <sstream>

#include "io/files/draft_file.hpp"

namespace simrob::host {
namespace {

struct CodeAddress {
    std::string module;  ///< a path, which ends in " (deleted)" for a private copy of the plugin
    std::uint64_t offset = 0;
};

struct SourceLine {
    std::string function;
    std::string place;  ///< "file:line", or "" without debug information
};

bool is_system_code(const std::string& module) {
    constexpr std::array prefixes{"libc.", "libc-",      "libm.",   "libm-",    "libstdc++.", "libgcc_s.",
                                  "ld-",   "libpthread", "libasan", "libubsan", "libfmt.",    "simrob-worker"};
    const std::string name = std::filesystem::path(module).filename();
    return !module.starts_with('/') ||
           std::ranges::any_of(prefixes, [&](const char* p) { return name.starts_with(p); });
}

std::vector<CodeAddress> locate_addresses(const CallStack& stack, ProcessId worker) {
    std::vector<CodeAddress> located(stack.size());
    std::map<std::string, std::uint64_t> bases;
    std::ifstream maps(fmt::format("/proc/{}/maps", worker));
    for (std::string line; std::getline(maps, line);) {
        std::istringstream words(line);
        words.imbue(std::locale::classic());
        std::uint64_t from = 0;
        std::uint64_t to = 0;
        char dash = 0;
        std::string skipped;
        std::string module;
        words >> std::hex >> from >> dash >> to >> skipped >> skipped >> skipped >> skipped >> std::ws;
        std::getline(words, module);
        const std::uint64_t base = bases.emplace(module, from).first->second;
        for (std::size_t i = 0; i < stack.size(); ++i) {
            if (stack[i] >= from && stack[i] < to) located[i] = {module, stack[i] - base};
        }
    }
    std::erase_if(located, [](const CodeAddress& address) { return is_system_code(address.module); });
    return located;
}

/// Several, innermost first, where functions were inlined.
std::vector<SourceLine> look_up(const std::string& file, std::uint64_t offset,
                                const std::function<Launch(Launch)>& confine) {
    constexpr double patience = 20;  // s
    const Launch launch{
        {"addr2line", "--functions", "--demangle", "--inlines", "-e", file, fmt::format("{:#x}", offset)}};
    std::istringstream answer(output_of(confine ? confine(launch) : launch, patience).value_or(""));
    std::vector<SourceLine> lines;
    for (SourceLine line; std::getline(answer, line.function) && std::getline(answer, line.place);) {
        line.place = line.place.substr(0, line.place.find(" (discriminator"));
        if (line.place.starts_with("??") || line.place.ends_with(":?") || line.place.ends_with(":0"))
            line.place.clear();
        lines.push_back(line);
    }
    return lines.empty() ? std::vector{SourceLine{"??", ""}} : lines;
}

/// Templates of the standard library and of the SDK are compiled into the plugin.
bool is_borrowed(const SourceLine& line) {
    if (line.place.empty())
        return line.function.starts_with("std::") || line.function.find("simrob::sdk") < line.function.find('(');
    return line.place.starts_with("/usr/include/") || line.place.starts_with("/usr/lib/") ||
           line.place.find("/simrob/controller.h") != std::string::npos;
}

}  // namespace

void request_stack(ProcessId worker) {
    tgkill(worker, worker, SIGUSR1);
}

std::string describe_stack(const CallStack& stack, ProcessId worker, const ControllerFile& plugin,
                           const std::function<Launch(Launch)>& confine) {
    const std::vector<CodeAddress> addresses = locate_addresses(stack, worker);
    if (addresses.empty()) return {};
    DraftFile copy(std::filesystem::temp_directory_path() / "simrob-plugin");
    copy.write(plugin.content);
    copy.flush();
    const std::filesystem::path image = confine ? plugin.path : copy.path();  // a sandbox hides the copy

    constexpr std::size_t most_lines = 12;
    std::vector<std::string> lines;
    bool has_places = false;
    for (std::size_t i = 0; i < addresses.size() && lines.size() < most_lines; ++i) {
        const auto& [module, offset] = addresses[i];
        if (i > 0 && offset == addresses[i - 1].offset) continue;  // recursion
        const bool is_plugin = module.ends_with(" (deleted)");
        const std::string name = (is_plugin ? plugin.path : std::filesystem::path(module)).filename();
        for (const SourceLine& line : look_up(is_plugin ? image.string() : module, offset, confine)) {
            if (is_borrowed(line)) continue;
            has_places = has_places || !line.place.empty();
            lines.push_back(fmt::format("\n  at {}, in {:.120}",
                                        line.place.empty() ? fmt::format("{}+{:#x}", name, offset) : line.place,
                                        line.function));
        }
    }
    if (!has_places)
        lines.emplace_back("\nTo see the file and line, compile it with -g, and have addr2line (binutils) installed.");
    return fmt::format("{}", fmt::join(lines, ""));
}

}  // namespace simrob::host
