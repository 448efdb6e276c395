#include <array>

#include "core/model/errors.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/deadline.hpp"

namespace simrob::host {

Captured capture(Launch launch, double seconds, Errors errors) {
    const Deadline deadline(seconds);
    Pipe pipe;
    launch.descriptors = {{standard_output, pipe.writing.get()},
                          {standard_error, errors == Errors::kept ? pipe.writing.get() : null_device}};
    ChildProcess child(launch);
    pipe.writing = Descriptor();

    std::string output;
    std::array<char, 4096> buffer{};
    while (deadline.seconds_left() > 0) {
        if (!wait_until_ready({{pipe.reading.get()}}, deadline.seconds_left())) continue;
        const std::string_view bytes = read_some(pipe.reading.get(), buffer);
        if (bytes.empty()) break;
        output += bytes;
    }
    const std::optional<ProcessEnd> end = child.wait(deadline.seconds_left());
    return {end && end->exit_status == 0 && end->signal == 0, output};
}

std::optional<std::string> output_of(Launch launch, double seconds) {
    try {
        const auto [succeeded, output] = capture(std::move(launch), seconds, Errors::dropped);
        return succeeded ? std::optional(output) : std::nullopt;
    } catch (const SystemError&) {
        return std::nullopt;
    }
}

}  // namespace simrob::host
