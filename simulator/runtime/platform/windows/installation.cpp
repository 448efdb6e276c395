#include "runtime/platform/installation.hpp"

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {

std::filesystem::path library_file() {
    HMODULE library = nullptr;
    static const char inside_it = 0;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &inside_it, &library);
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetModuleFileNameW(library, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::path(name).lexically_normal();
}

std::filesystem::path installation_prefix() {
    return library_file().parent_path().parent_path();
}

}  // namespace simrob::host
