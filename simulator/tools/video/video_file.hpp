// A video that ffmpeg encodes from frames. The file appears whole, or not at all.
#pragma once

#include "io/files/draft_file.hpp"
#include "runtime/platform/child_process.hpp"
#include "runtime/platform/scratch_folder.hpp"
#include "tools/cameras/framing.hpp"

namespace simrob::host {

struct VideoFormat {
    bool is_gif = false;
    double frame_rate = 0;
    PixelSize usual_size;

    /// By the extension. Throws InputError if that is neither .mp4 nor .gif.
    static VideoFormat of(const std::string& file);
};

/// Throws SystemError, with the remedy, if it is not installed.
void require_ffmpeg();

/// Failures throw SystemError.
class VideoFile {
public:
    VideoFile(const std::string& file, PixelSize size);

    /// Red, green, blue and alpha, with the top row first.
    void add(std::string_view pixels);
    void finish();

private:
    VideoFormat format_;
    DraftFile draft_;
    ScratchFolder scratch_;
    SocketPair frames_;
    std::optional<ChildProcess> encoder_;
};

}  // namespace simrob::host
