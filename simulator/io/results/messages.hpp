// What a tool has to say while it works. Its caller decides where that goes.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace simrob::host {

struct Messages {
    std::function<void(const std::string&)> note;
    std::function<void(const std::vector<std::string>&)> warn;
};

}  // namespace simrob::host
