#include "apps/cli/trace_options.hpp"

#include <sstream>

#include "io/files/file_source.hpp"

namespace simrob::host {

TraceExtras TraceOptions::parsed() const {
    TraceExtras extras;
    for (const std::string& typed : included) {
        std::istringstream list(lower_case(typed));
        for (std::string kind; std::getline(list >> std::ws, kind, ',');) {
            if (kind != "objects" && kind != "people") {
                throw InputError(Location::in_option("--include " + typed),
                                 unknown_name("kind", kind, {"objects", "people"}));
            }
            (kind == "objects" ? extras.objects : extras.people) = true;
        }
    }
    return extras;
}

}  // namespace simrob::host
