// When a thread ends, MinGW frees its thread_local variables and runs their destructors, in the order in which the
// process first needed each service. So the destructors have to be asked for before any such variable is touched.
// A DLL that touches one as it loads, and is loaded before ours, must be linked with this file too.
#include <cxxabi.h>

namespace simrob::host {
namespace {

[[gnu::constructor(101)]] void put_destructors_first() {
    abi::__cxa_thread_atexit([](void* /*object*/) {}, nullptr, nullptr);
}

}  // namespace
}  // namespace simrob::host
