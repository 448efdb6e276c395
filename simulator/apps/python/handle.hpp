// A simulation as Python holds it.
#pragma once

#include <pybind11/pybind11.h>

#include <mutex>
#include <simrob/simulation.hpp>

namespace simrob::host::python {

/// Its calls let go of the GIL, so it refuses a second thread itself.
class Handle {
public:
    /// Call without the GIL.
    Handle(RunSpec spec, Handle* sibling);

    /// The sole use of the simulation, while it lasts. Throws if another thread has that, or it has been closed.
    class Use {
    public:
        explicit Use(Handle& handle, bool waits = false);
        Simulation& operator*() const { return *simulation_; }
        Simulation* operator->() const { return simulation_; }

    private:
        std::unique_lock<std::mutex> lock_;
        Simulation* simulation_;
    };

    void close();
    std::vector<std::string> take_warnings();

    std::uint64_t episode_number = 0;  ///< counts resets and restores, after which robots are described anew

private:
    std::mutex in_use_;
    std::vector<std::string> warnings_;
    std::optional<Simulation> simulation_;
};

/// Lets go of the GIL while it lasts.
class WithoutGil {
public:
    WithoutGil() : thread_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil();

private:
    PyThreadState* thread_;
};

/// With the GIL. Gives them to Python's `warnings`.
void report_warnings(const std::vector<std::string>& warnings);
/// Text that need not be valid UTF-8, since it may quote a user's file.
pybind11::str as_str(std::string_view text);

void bind_simulation(pybind11::module_& module);
void bind_batch(pybind11::module_& module);

}  // namespace simrob::host::python
