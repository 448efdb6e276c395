// Stands in for the calls by which Microsoft's two C libraries open files, to write them to the host's OpenLog.
#include <cstdlib>
#include <cstring>

#include "runtime/platform/open_log.hpp"
#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

HANDLE WINAPI create_file(const wchar_t* name, DWORD access, DWORD sharing, SECURITY_ATTRIBUTES* security, DWORD how,
                          DWORD flags, HANDLE pattern) {
    std::error_code unknown;
    const std::string entry =
        ((access & GENERIC_WRITE) != 0 ? "w" : "r") + std::filesystem::absolute(name, unknown).string();
    write_some(open_log_descriptor, {entry.c_str(), entry.size() + 1});
    return CreateFileW(name, access, sharing, security, how, flags, pattern);
}

HANDLE WINAPI create_file_in_utf8(const char* name, DWORD access, DWORD sharing, SECURITY_ATTRIBUTES* security,
                                  DWORD how, DWORD flags, HANDLE pattern) {
    return create_file(widen(name).c_str(), access, sharing, security, how, flags, pattern);
}

/// Rewrites the table through which a library calls the functions of others.
void redirect(HMODULE library, const char* function, ULONG_PTR replacement) {
    auto* base = reinterpret_cast<char*>(library);
    const auto& headers =
        *reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD imports = headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (auto* from = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(base + imports); from->Name != 0; ++from) {
        auto* slot = reinterpret_cast<ULONG_PTR*>(base + from->FirstThunk);
        for (auto* name = reinterpret_cast<ULONG_PTR*>(base + from->OriginalFirstThunk); *name != 0; ++name, ++slot) {
            if (IMAGE_SNAP_BY_ORDINAL(*name) ||
                std::strcmp(base + *name + offsetof(IMAGE_IMPORT_BY_NAME, Name), function) != 0)
                continue;
            DWORD protection = 0;
            VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection);
            *slot = replacement;
            VirtualProtect(slot, sizeof *slot, protection, &protection);
        }
    }
}

[[gnu::constructor]] void hook_c_libraries() {
    if (std::getenv(open_log_variable) == nullptr) return;
    for (const wchar_t* name : {L"msvcrt.dll", L"ucrtbase.dll"}) {
        HMODULE library = LoadLibraryW(name);
        if (library == nullptr) continue;
        redirect(library, "CreateFileW", reinterpret_cast<ULONG_PTR>(create_file));
        redirect(library, "CreateFileA", reinterpret_cast<ULONG_PTR>(create_file_in_utf8));
    }
}

}  // namespace
}  // namespace simrob::host
