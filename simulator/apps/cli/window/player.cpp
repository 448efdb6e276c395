#include "apps/cli/window/player.hpp"

#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>

#include "apps/cli/output_file.hpp"
#include "apps/cli/window/open_session.hpp"
#include "apps/cli/window/session_source.hpp"
#include "apps/viewer/viewer.hpp"
#include "core/model/fields.hpp"
#include "io/files/file_source.hpp"
#include "io/files/plugin_file.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/video/video_file.hpp"

namespace simrob::host {
namespace {

constexpr bool has_viewer = SIMROB_VIEWER;

/// It is loaded only when something is to be drawn, so that other runs need no graphics libraries.
const ViewerCalls& viewer_calls() {
    static const ViewerCalls& calls = *[] {
        try {
            const std::filesystem::path file = as_plugin(installation_prefix() / "lib/simrob/viewer");
            return &(new boost::dll::shared_library(file.native()))
                        ->get<const ViewerCalls>("simrob_viewer");  // for good
        } catch (const boost::system::system_error& error) {
            throw SystemError(
                fmt::format("cannot load the window: {}. Install what is missing, or add --headless", error.what()));
        }
    }();
    return calls;
}

/// Even, as video needs.
PixelSize parse_size(const std::string& typed) {
    const Location location = Location::in_option("--size " + typed);
    const std::size_t cross = lower_case(typed).find('x');
    if (cross == std::string::npos) throw InputError(location, "expected WIDTHxHEIGHT in pixels, as in 1920x1080");
    const auto side = [&](const std::string& text) {
        return rule::number.between(160, 4096).read_whole(Value::scalar(text, location));
    };
    const PixelSize size{side(typed.substr(0, cross)), side(typed.substr(cross + 1))};
    if (size.width % 2 != 0 || size.height % 2 != 0) throw InputError(location, "both sides must be even; add 1");
    return size;
}

/// From "X,Y,Z:X,Y,Z".
Viewpoint parse_viewpoint(const std::string& typed) {
    const Location location = Location::in_option("--view " + typed);
    Viewpoint viewpoint{};
    constexpr std::string_view separators = ",,:,,";
    std::size_t start = 0;
    for (std::size_t i = 0; i <= separators.size(); ++i) {
        const std::size_t end = i < separators.size() ? typed.find(separators[i], start) : typed.size();
        if (end == std::string::npos)
            throw InputError(location, "expected the camera's position and the point to look at, as in 5,-5,3:0,0,0");
        (i < 3 ? viewpoint.eye : viewpoint.target).at(i % 3) =
            rule::length.between(-1e5, 1e5).read(Value::scalar(typed.substr(start, end - start), location));
        start = end + 1;
    }
    if (viewpoint.eye == viewpoint.target) throw InputError(location, "the two points are the same; move one of them");
    return viewpoint;
}

}  // namespace

void PlayOptions::add_to(std::vector<Option>& options) {
    options.insert(options.end(),
                   {{"--headless", &headless, "", "Run without a window, as fast as possible"},
                    {"--screenshot", &screenshot, "FILE.png", "Save a picture of the end of the run, then exit"},
                    {"--video", &video, "FILE", "Save a video as .mp4 or .gif, then exit. It needs ffmpeg"},
                    {"--camera", &camera, "C", "The camera: follow, orbit, top, on_board or intelligent"},
                    {"--view", &view, "X,Y,Z:X,Y,Z", "Put the camera at the first point, looking at the second"},
                    {"--no-panels", &hides_panels, "", "Show only the scene in the window or picture"},
                    {"--size", &size, "WxH", "The size of the window, picture or video, in pixels"},
                    {"--speed", &speed, "X", "The playback speed: 2 is twice real time (default 1)"}});
}

void PlayOptions::check() const {
    framing();
    check_output("--screenshot", screenshot, ".png");
    if (video.empty()) return;
    if (!screenshot.empty())
        throw InputError(Location::in_option("--video"), "--screenshot ends the run too; leave out one of the two");
    check_output("--video", video, VideoFormat::of(video).is_gif ? ".gif" : ".mp4");
    require_ffmpeg();
}

Framing PlayOptions::framing() const {
    Framing framing;
    if (!camera.empty()) {
        const Value name = Value::scalar(camera, Location::in_option("--camera " + camera));
        framing.camera = static_cast<CameraMode>(find_name({camera_names.begin(), camera_names.end()}, name, "camera"));
    }
    if (!view.empty()) {
        if (!camera.empty())
            throw InputError(Location::in_option("--view"), "--camera places the camera too; leave out one of the two");
        framing.viewpoint = parse_viewpoint(view);
    }
    framing.shows_panels = !hides_panels;
    if (!size.empty()) framing.size = parse_size(size);
    if (!speed.empty())
        framing.speed =
            rule::number.between(0.01, 1e4).read(Value::scalar(speed, Location::in_option("--speed " + speed)));
    return framing;
}

std::string PlayOptions::picture_option() const {
    return !video.empty() ? "--video" : !screenshot.empty() ? "--screenshot" : "";
}

bool PlayOptions::opens_window() const {
    return !headless && picture_option().empty() && can_draw();
}

bool can_draw() {
    return has_viewer && viewer_calls().display_available();
}

Departure watch_in_window(PlaybackSource& source, const Framing& framing, const Console& console) {
    DiskFiles textures;
    return viewer_calls().watch(source, textures, framing, [&](const RunSpec& spec) {
        const std::unique_ptr<Session> session = open_session(spec, console);
        SessionSource visited(*session);
        const Departure departure = watch_in_window(visited, {.is_visit = true}, console);
        session->close();
        return departure;
    });
}

bool choose_on_start_screen(StartMenu& menu) {
    return viewer_calls().show_start_screen(menu, was_interrupted);
}

Departure draw(PlaybackSource& source, const PlayOptions& options, const Console& console) {
    DiskFiles textures;
    Framing framing = options.framing();
    if (!options.video.empty()) {
        const VideoFormat format = VideoFormat::of(options.video);
        const PixelSize size = framing.size.emplace(framing.size.value_or(format.usual_size));
        VideoFile video(options.video, size);
        console.note("drawing the video frame by frame; Ctrl-C leaves no file");
        viewer_calls().film(source, textures, framing, 1 / format.frame_rate,
                            [&](std::string_view pixels) { video.add(pixels); });
        if (source.ending()) video.finish();
    } else if (!options.screenshot.empty()) {
        DraftFile picture(console.output_path(options.screenshot));
        picture.write(viewer_calls().screenshot(source, textures, options.headless, framing));
        if (source.ending()) sync_and_publish(picture);
    } else {
        return watch_in_window(source, framing, console);
    }
    return {};
}

bool wants_graphics(const PlayOptions& options, const Console& console) {
    const bool wants_picture = !options.picture_option().empty();
    if (options.headless && !wants_picture) return false;
    if (can_draw()) return true;
    const char* lack = has_viewer ? "there is no display" : "this SimRob was built without its viewer";
    const char* remedy = has_viewer ? "put `xvfb-run -a` before the command" : "build it with SIMROB_VIEWER=ON";
    if (wants_picture) {
        throw SystemError(fmt::format("cannot {}: {}; {}", options.video.empty() ? "take a screenshot" : "draw a video",
                                      lack, remedy));
    }
    console.note(fmt::format("{}, so the run is headless", lack));
    return false;
}

}  // namespace simrob::host
