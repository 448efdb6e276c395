#include "io/scenario/april_tag.hpp"

#ifdef SIMROB_APRILTAG
#include <apriltag/apriltag.h>
#include <apriltag/tag16h5.h>
#include <apriltag/tag25h9.h>
#include <apriltag/tag36h11.h>
#include <apriltag/tagStandard41h12.h>
#endif

#include <cstdlib>
#include <memory>

#include "core/model/fields.hpp"

namespace simrob::host {

#ifdef SIMROB_APRILTAG

AprilTag draw_april_tag(const Value& family, const Value& id) {
    struct Family {
        const char* name;
        apriltag_family_t* (*create)();
        void (*destroy)(apriltag_family_t*);
    };
    constexpr auto families =
        std::to_array<Family>({{"tag36h11", tag36h11_create, tag36h11_destroy},
                               {"tag25h9", tag25h9_create, tag25h9_destroy},
                               {"tag16h5", tag16h5_create, tag16h5_destroy},
                               {"tagStandard41h12", tagStandard41h12_create, tagStandard41h12_destroy}});
    const Family& chosen = find_kind(families, family, "family of tags");
    const std::unique_ptr<apriltag_family_t, decltype(chosen.destroy)> codes(chosen.create(), chosen.destroy);
    const int number = rule::number.between(0, codes->ncodes - 1).read_whole(id);
    // Debian's build of the library does not export image_u8_destroy.
    const std::unique_ptr<image_u8_t, void (*)(void*)> cells(apriltag_to_image(codes.get(), number), std::free);
    const std::unique_ptr<std::uint8_t, void (*)(void*)> levels(cells->buf, std::free);

    constexpr int cell_size = 32;  // texels
    Image image{cell_size * cells->width, cell_size * cells->height};
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const std::uint8_t grey = levels.get()[row / cell_size * cells->stride + column / cell_size] > 0 ? 250 : 12;
            image.pixels.insert(image.pixels.end(), {grey, grey, grey, UINT8_MAX});
        }
    }
    return {std::move(image), 1.0 * codes->width_at_border / codes->total_width};
}

#else

AprilTag draw_april_tag(const Value& /*family*/, const Value& id) {
    id.fail(
        "this SimRob was built without the AprilTag library; install libapriltag-dev and build it again, or give the "
        "tag as a `picture`");
}

#endif

}  // namespace simrob::host
