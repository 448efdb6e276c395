#include "runtime/platform/process_tree.hpp"

#include <algorithm>
#include <map>

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {

bool has_ended(ProcessId process) {
    const Handle opened = own(OpenProcess(SYNCHRONIZE, FALSE, process));
    return !opened || WaitForSingleObject(opened.get(), 0) == WAIT_OBJECT_0;
}

bool is_being_debugged() {
    return IsDebuggerPresent() != 0;
}

std::vector<ProcessId> ProcessTree::processes() {
    const auto birth_of = [](DWORD process) {
        FILETIME born{};
        FILETIME unused{};
        GetProcessTimes(own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process)).get(), &born, &unused,
                        &unused, &unused);
        return std::uint64_t{born.dwHighDateTime} << 32U | born.dwLowDateTime;
    };
    std::multimap<DWORD, DWORD> children;
    const Handle snapshot = own(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (BOOL has = Process32FirstW(snapshot.get(), &entry); has != 0; has = Process32NextW(snapshot.get(), &entry)) {
        children.emplace(entry.th32ParentProcessID, entry.th32ProcessID);
    }
    std::vector<ProcessId> members{root_};
    for (std::size_t i = 0; i < members.size(); ++i) {
        const ProcessId parent = members[i];
        while (const auto child = children.extract(parent)) {
            // Its parent may have been an earlier process with the same number.
            if (birth_of(child.mapped()) >= birth_of(parent)) members.push_back(static_cast<ProcessId>(child.mapped()));
        }
    }
    return members;
}

}  // namespace simrob::host
