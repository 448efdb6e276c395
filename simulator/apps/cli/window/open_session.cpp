#include "apps/cli/window/open_session.hpp"

#include "apps/cli/output_options.hpp"
#include "tools/run/session.hpp"

namespace simrob::host {

std::unique_ptr<Session> open_session(const RunSpec& spec, const Console& console) {
    RunRequest request = RunOptions().parsed(console);
    const auto warn = request.spec.warn;
    request.spec = spec;
    request.spec.warn = warn;
    request.forgives_controllers = true;
    auto session = std::make_unique<Session>(std::move(request), /*watches=*/false, /*keeps_printed=*/true);
    session->watch_files();
    return session;
}

}  // namespace simrob::host
