// What `simrob join` prints as the guest leaves.
#pragma once

#include "tools/share/client.hpp"

namespace simrob::host::share {

std::string report_as_json(const Client& client, const std::vector<std::string>& refusals);
std::string report_as_text(const Client& client);

}  // namespace simrob::host::share
