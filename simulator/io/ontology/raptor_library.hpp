// Raptor's functions. It is loaded at its first use, since it needs some 30 other libraries, which slow every start.
#pragma once

#ifdef SIMROB_RAPTOR

#include <raptor2.h>

#include <boost/dll/shared_library.hpp>

#include "core/model/errors.hpp"

/// SIMROB_RAPTOR_CALL(new_uri) is raptor_new_uri.
#define SIMROB_RAPTOR_CALL(name) raptor_library().get<decltype(raptor_##name)>("raptor_" #name)

namespace simrob::host::ontology {

inline const boost::dll::shared_library& raptor_library() {
    try {
        static const auto* const library = new boost::dll::shared_library(SIMROB_RAPTOR);  // for good
        return *library;
    } catch (const boost::system::system_error& error) {
        throw SystemError(std::string("cannot load Raptor, which reads ontologies: ") + error.what() +
                          ". Install libraptor2-0");
    }
}

}  // namespace simrob::host::ontology

#endif
