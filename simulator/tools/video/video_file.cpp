#include "tools/video/video_file.hpp"

#include <fmt/format.h>

#include "io/files/file_source.hpp"
#include "runtime/platform/system.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {
namespace {

using Words = std::vector<std::string>;

Launch ffmpeg(const Words& options, const std::filesystem::path& output) {
    Launch launch{{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"}};
    launch.arguments.insert(launch.arguments.end(), options.begin(), options.end());
    launch.arguments.push_back("file:" + output.string());  // or a name could pass for an option or a protocol
    return launch;
}

[[noreturn]] void blame_ffmpeg() {
    throw SystemError("ffmpeg could not write the video; see its message above. MP4 needs a build with libx264");
}

void await_success(ChildProcess& process) {
    constexpr double patience = 3600;  // s
    const std::optional<ProcessEnd> end = process.wait(patience);
    if (!end || end->exit_status != 0 || end->signal != 0) blame_ffmpeg();
}

}  // namespace

VideoFormat VideoFormat::of(const std::string& file) {
    const std::string extension = lower_case(std::filesystem::path(file).extension().string());
    if (extension == ".mp4") return {false, 30, standard_size};
    if (extension == ".gif") return {true, 12.5, {640, 360}};  // its delays are in hundredths of a second
    throw InputError(Location::in_option("--video " + file), "end the name with .mp4 or .gif");
}

void require_ffmpeg() {
    constexpr double patience = 30;  // s
    if (output_of({.arguments = {"ffmpeg", "-version"}}, patience)) return;
    throw SystemError(
        fmt::format("a video needs the program ffmpeg, which was not found. Type `{} ffmpeg` in a terminal, "
                    "and start SimRob again",
                    this_system.install_command));
}

VideoFile::VideoFile(const std::string& file, PixelSize size) : format_(VideoFormat::of(file)), draft_(file) {
    Words options{"-f",       "rawvideo",
                  "-pix_fmt", "rgb0",
                  "-s",       fmt::format("{}x{}", size.width, size.height),
                  "-r",       fmt::format("{}", format_.frame_rate),
                  "-i",       "pipe:0"};
    // A GIF's colours are chosen from all of its frames, which wait on the disk meanwhile.
    const Words encoding = format_.is_gif ? Words{"-c:v", "ffv1", "-f", "nut"}
                                          : Words{"-c:v",    "libx264",   "-crf",       "21", "-pix_fmt",
                                                  "yuv420p", "-movflags", "+faststart", "-f", "mp4"};
    options.insert(options.end(), encoding.begin(), encoding.end());
    Launch launch = ffmpeg(options, format_.is_gif ? scratch_.path() / "frames" : draft_.path());
    launch.descriptors = {{standard_input, frames_.reading.get()}};
    encoder_.emplace(launch);
    frames_.reading = Descriptor();
}

void VideoFile::add(std::string_view pixels) {
    if (!send_all(frames_.writing.get(), pixels)) blame_ffmpeg();
}

void VideoFile::finish() {
    frames_.writing = Descriptor();
    if (encoder_) await_success(*encoder_);
    if (format_.is_gif) {
        const std::string frames = (scratch_.path() / "frames").string();
        const std::string palette = (scratch_.path() / "palette.png").string();
        ChildProcess chooser(ffmpeg({"-i", frames, "-vf", "palettegen"}, palette));
        await_success(chooser);
        ChildProcess painter(
            ffmpeg({"-i", frames, "-i", palette, "-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif"},
                   draft_.path()));
        await_success(painter);
    }
    sync_and_publish(draft_);
}

}  // namespace simrob::host
