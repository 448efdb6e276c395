// addr2line finds the lines. backward-cpp and Boost.Stacktrace do so only in the process that crashed, and fail
// test_isolation.py's test_the_line_is_that_of_the_code_that_ran.
#include "runtime/platform/backtrace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "io/files/draft_file.hpp"
#include "runtime/platform/code_addresses.hpp"

namespace simrob::host {
namespace {

struct SourceLine {
    std::string function;
    std::string place;  ///< "file:line", or "" without debug information
};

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
    const std::string place = std::filesystem::path(line.place).generic_string();
    return place.starts_with("/usr/include/") || place.starts_with("/usr/lib/") ||
           place.find("/include/c++/") != std::string::npos || place.find("/simrob/controller.h") != std::string::npos;
}

}  // namespace

std::string describe_stack(const CallStack& stack, ProcessId worker, const ControllerFile& plugin,
                           const std::function<Launch(Launch)>& confine) {
    const std::vector<CodeAddress> addresses = locate_addresses(stack, worker);
    if (addresses.empty()) return {};
    DraftFile copy(std::filesystem::temp_directory_path() / "simrob-plugin");
    copy.write(plugin.content);
    copy.close();
    const std::filesystem::path image = confine ? plugin.path : copy.path();  // a sandbox hides the copy

    constexpr std::size_t most_lines = 12;
    std::vector<std::string> lines;
    bool has_places = false;
    for (std::size_t i = 0; i < addresses.size() && lines.size() < most_lines; ++i) {
        const auto& [module, offset, is_plugin] = addresses[i];
        if (i > 0 && offset == addresses[i - 1].offset) continue;  // recursion
        const std::string name = (is_plugin ? plugin.path : std::filesystem::path(module)).filename().string();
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
