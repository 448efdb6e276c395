#include "apps/python/handle.hpp"

#include <thread>

namespace simrob::host::python {

namespace py = pybind11;

Handle::Handle(RunSpec spec, Handle* sibling) {
    spec.warn = [this](const std::string& warning) { warnings_.push_back(warning); };
    spec.while_waiting = [] {
        const py::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    };
    try {
        simulation_.emplace(spec, sibling != nullptr ? &*Use(*sibling, true) : nullptr);
    } catch (const InputError&) {  // they may explain it
        const py::gil_scoped_acquire gil;
        report_warnings(warnings_);
        throw;
    }
}

Handle::Use::Use(Handle& handle, bool waits) : lock_(handle.in_use_, std::try_to_lock) {
    if (!lock_ && waits) lock_.lock();
    if (!lock_) throw std::runtime_error("another thread is using this simulation; give each thread its own");
    if (!handle.simulation_) throw InputError({}, "this simulation has been closed");
    simulation_ = &*handle.simulation_;
}

void Handle::close() {
    const std::lock_guard lock(in_use_);
    simulation_.reset();
}

std::vector<std::string> Handle::take_warnings() {
    const std::unique_lock lock(in_use_, std::try_to_lock);
    return lock ? std::exchange(warnings_, {}) : std::vector<std::string>();
}

WithoutGil::~WithoutGil() {
    try {
        PyEval_RestoreThread(thread_);
    } catch (...) {  // a Python that is ending unwinds its daemon threads from here, which would abort the process
        while (true) {
            std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }
}

void report_warnings(const std::vector<std::string>& warnings) {
    constexpr int callers_frame = 2;
    for (const std::string& warning : warnings) {
        py::module_::import("warnings").attr("warn")(as_str(warning), py::handle(PyExc_UserWarning), callers_frame);
    }
}

py::str as_str(std::string_view text) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

}  // namespace simrob::host::python
