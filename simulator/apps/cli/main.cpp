#include "apps/cli/command_line.hpp"

int main(int argc, char** argv) {
    return static_cast<int>(simrob::host::run_command_line(argc, argv));
}
