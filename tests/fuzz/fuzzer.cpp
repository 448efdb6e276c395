// libFuzzer's entry points. SIMROB_FUZZ_TARGET names the target; without it, this lists them.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/target.hpp"

namespace {

simrob::host::fuzz::Target chosen;

void write_seeds(const std::filesystem::path& corpus) {
    create_directories(corpus);
    int number = 0;
    for (const std::string& seed : chosen.seeds()) {
        std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const char* name = std::getenv("SIMROB_FUZZ_TARGET");
    for (const simrob::host::fuzz::Target& target : simrob::host::fuzz::all_targets()) {
        if (name == nullptr) std::cout << target.name << '\n';
        if (name != nullptr && target.name == name) chosen = target;
    }
    if (name == nullptr) std::exit(EXIT_SUCCESS);
    if (chosen.accepts == nullptr) {
        std::cerr << "There is no target '" << name << "'. Run this without SIMROB_FUZZ_TARGET for a list.\n";
        std::exit(EXIT_FAILURE);
    }
    if (const char* corpus = std::getenv("SIMROB_FUZZ_CORPUS")) write_seeds(corpus);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.accepts({data, data + size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
