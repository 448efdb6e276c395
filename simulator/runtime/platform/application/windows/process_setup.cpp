#include "runtime/platform/application/process_setup.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <list>
#include <sstream>

#include "runtime/platform/windows/win32.hpp"

namespace simrob::host {
namespace {

/// What is written to its file goes to a descriptor when the program ends.
struct Spool {
    int descriptor;
    std::filesystem::path file;

    ~Spool() {
        std::ostringstream content;
        content << std::ifstream(file, std::ios::binary).rdbuf();
        [[maybe_unused]] const bool is_open = write_all(descriptor, content.view());
        _wremove(file.c_str());
    }
};

}  // namespace

void set_up_process() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);  // no boxes to click away
    static const UINT earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(earlier_code_page); });
    for (const int descriptor : {standard_output, standard_error}) {
        _setmode(descriptor, _O_BINARY);
        if (DWORD mode = 0; GetConsoleMode(handle_of(descriptor), &mode) != 0)
            SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

int divert_standard_output() {
    const int original = _dup(standard_output);
    _dup2(standard_error, standard_output);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    return original;
}

std::string path_of_descriptor(int descriptor) {
    static std::list<Spool> spools;
    const std::string name =
        "simrob-output-" + std::to_string(GetCurrentProcessId()) + "-" + std::to_string(descriptor);
    if (spools.empty() || spools.back().descriptor != descriptor) {
        Spool& spool = spools.emplace_back();
        spool.descriptor = descriptor;
        spool.file = std::filesystem::temp_directory_path() / name;
    }
    return spools.back().file.string();
}

}  // namespace simrob::host
