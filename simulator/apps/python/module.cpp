// simrob._core: the compiled part of the Python package. sdk/python/simrob/_core.pyi describes it.
#include "apps/python/handle.hpp"

namespace simrob::host::python {
namespace {

void raise_as(const char* name, const std::exception& error) {
    PyErr_SetObject(pybind11::module_::import("simrob._errors").attr(name).ptr(), as_str(error.what()).ptr());
}

void translate_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
        raise_as("InputError", error);
    } catch (const ControllerError& error) {
        raise_as("ControllerError", error);
    } catch (const SystemError& error) {
        raise_as("SystemFailure", error);
    }
}

}  // namespace
}  // namespace simrob::host::python

PYBIND11_MODULE(_core, module) {  // NOLINT
    pybind11::register_local_exception_translator(simrob::host::python::translate_error);
    simrob::host::python::bind_simulation(module);
    simrob::host::python::bind_batch(module);
}
