// Which system calls a process may make, through seccomp.
#pragma once

namespace simrob::host::confine {

/// For this process, and all that it starts. A call whose first argument is another task stops for the tracer.
/// Without namespaces, it also has to keep them from other programs' sockets. False if the kernel cannot.
bool load_call_filter(bool has_namespaces);

}  // namespace simrob::host::confine
