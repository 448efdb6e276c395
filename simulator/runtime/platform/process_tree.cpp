#include "runtime/platform/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <utility>

namespace simrob::host {
namespace {

std::vector<pid_t> numbers_in(const std::string& folder) {
    std::vector<pid_t> numbers;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone)) {
        const std::string name = entry->path().filename();
        if (name.front() >= '1' && name.front() <= '9') numbers.push_back(std::stoi(name));
    }
    return numbers;
}

}  // namespace

std::optional<TaskStatus> status_of(pid_t task) {
    std::string text;
    std::getline(std::ifstream("/proc/" + std::to_string(task) + "/stat"), text, '\0');
    std::istringstream after_name(text.substr(text.rfind(')') + 1));
    const std::vector<std::string> fields(std::istream_iterator<std::string>{after_name}, {});
    const auto field = [&](std::size_t number) { return std::stoll(fields[number - 3]); };  // as proc(5) counts
    if (fields.size() < 20) return std::nullopt;
    const auto ticks = static_cast<double>(field(14) + field(15) + field(16) + field(17));
    return TaskStatus{fields[0].front(), static_cast<pid_t>(field(4)),
                      ticks / static_cast<double>(sysconf(_SC_CLK_TCK)), static_cast<std::uint64_t>(field(22))};
}

std::vector<pid_t> threads_of(pid_t process) {
    return numbers_in("/proc/" + std::to_string(process) + "/task");
}

std::vector<pid_t> ProcessTree::processes() {
    std::set<pid_t> outsiders;
    std::map<pid_t, std::set<std::pair<std::uint64_t, pid_t>>> children;
    for (const pid_t process : numbers_in("/proc")) {
        if (outsiders_.contains(process)) {
            outsiders.insert(process);
        } else if (const std::optional<TaskStatus> status = status_of(process); status && process != root_) {
            children[status->parent].emplace(status->born, process);
        }
    }
    const auto with_descendants = [&](std::vector<pid_t> found) {
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (const auto& [born, child] : std::exchange(children[found[i]], {})) {
                found.push_back(child);
            }
        }
        return found;
    };
    std::vector<pid_t> members = with_descendants({root_});
    // One whose parent has just ended is neither, and is read again next time.
    outsiders.insert(0);
    const std::vector<pid_t> others = with_descendants({outsiders.begin(), outsiders.end()});
    outsiders_ = {others.begin(), others.end()};
    return members;
}

std::vector<pid_t> ProcessTree::threads() {
    std::vector<pid_t> all;
    for (const pid_t process : processes()) {
        std::ranges::copy(threads_of(process), std::back_inserter(all));
    }
    return all;
}

}  // namespace simrob::host
