// Lets a run save its work on Ctrl-C. It installs signal handlers, and so is no part of libsimrob.so.
#pragma once

namespace simrob::host {

/// From now on, SIGINT and SIGTERM only set a flag. If nobody looks at it within two seconds and `patience` more, as
/// when a controller is stuck in a loop, the program ends regardless.
void defer_interruptions(double patience = 0);

/// The same for a closed terminal, for Ctrl-\ and for Ctrl-Z.
void defer_other_stops();

bool was_interrupted();

/// The same for any thread, and without promising that the program will soon end by itself.
bool is_interruption_pending();

/// If a signal came, ends the program by it, so that the shell sees an interruption.
void honour_interruption();

}  // namespace simrob::host
