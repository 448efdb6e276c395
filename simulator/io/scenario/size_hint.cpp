#include "io/scenario/size_hint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace simrob::host {

std::optional<std::string> size_hint(const std::string& name, const Mesh& mesh) {
    struct Guess {
        double scale;
        std::string_view cause;
        double oddness;  ///< how much less often it is the cause
    };
    const Vec3 size = mesh.bounds.sizes();
    const bool is_huge = size.z() > 30 || size.maxCoeff() > 500;
    if (!is_huge && size.maxCoeff() > 0.05) return std::nullopt;
    using Guesses = std::array<Guess, 3>;
    Guesses guesses = is_huge ? Guesses{{{0.001, "millimetres", 0}, {0.01, "centimetres", 0}, {0.0254, "inches", 0.25}}}
                              : Guesses{{{1000, "", 0}, {100, "", 0}, {39.37, "", 0.25}}};

    // Rooms and vehicles are a few metres high. Something flat is judged by its length.
    const double height = std::max(size.z(), size.maxCoeff() / 50);
    constexpr double usual_height = 2.2;
    std::ranges::sort(guesses, {}, [&](const Guess& guess) {
        return std::abs(std::log(guess.scale * height / usual_height)) + guess.oddness;
    });
    const auto& [likely, second, third] = guesses;
    const std::string reason = is_huge ? fmt::format("was drawn in {}", likely.cause) : "was shrunk on export";
    return fmt::format(
        "'{}' measures {:.4g} m. If it {}, give it `scale: {}`, which makes it {:.3g} m (or else try {} or "
        "{}). If that size is right, write `scale: 1`",
        name, fmt::join(size, " x "), reason, likely.scale, fmt::join(Vec3(size * likely.scale), " x "), second.scale,
        third.scale);
}

}  // namespace simrob::host
