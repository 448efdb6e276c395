// Settings of the whole process, which a program may choose and a library may not.
#pragma once

#include <string>

namespace simrob::host {

/// Undoes what a shell or a parent may have left amiss: closed standard streams, and the handling of signals.
void set_up_process();

/// Points standard output at standard error, and returns a descriptor of what it was.
int divert_standard_output();

/// A path by which this process can open one of its descriptors.
std::string path_of_descriptor(int descriptor);

}  // namespace simrob::host
