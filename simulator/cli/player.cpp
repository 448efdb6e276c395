#include "cli/player.hpp"

#include <fmt/format.h>

#include "model/draft_file.hpp"
#include "model/file_source.hpp"

namespace simrob {

void PlayOptions::add_to(std::vector<Option>& options) {
    options.insert(options.end(),
                   {{"--headless", &headless, "", "Open no window; a simulation then runs at full speed"},
                    {"--screenshot", &screenshot, "FILE.png", "Save the last frame, then exit"}});
}

bool play_with_graphics([[maybe_unused]] Show& show, const PlayOptions& options, const Console& console) {
    if (options.headless && options.screenshot.empty()) return false;
    constexpr bool has_viewer = SIMROB_VIEWER;
    if constexpr (has_viewer) {
        if (display_available()) {
            DiskFiles textures;
            if (options.screenshot.empty()) {
                watch(show, textures);
            } else {
                DraftFile picture(console.output_path(options.screenshot));
                picture.write(photograph(show, textures, options.headless));
                if (show.ending()) picture.publish();
            }
            return true;
        }
    }
    const char* lack = has_viewer ? "there is no display" : "this SimRob was built without its viewer";
    const char* remedy = has_viewer ? "put `xvfb-run -a` before the command" : "build it with SIMROB_VIEWER=ON";
    if (!options.screenshot.empty()) throw SystemError(fmt::format("cannot take a screenshot: {}; {}", lack, remedy));
    console.note(fmt::format("{}, so the run is headless", lack));
    return false;
}

}  // namespace simrob
