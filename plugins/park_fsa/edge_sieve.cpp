#include "edge_sieve.hpp"

namespace park {

void EdgeSieve::add(const Echo& echo, double y, double travelled) {
    Sample sample{echo, y, travelled};
    const double jump = 0.15 * size_.length;  // a greater change of range is an end
    const double before = recent_.empty() ? 0 : recent_.back().echo.range;
    if (echo.range < before - jump) near_start_until_ = travelled + sample.half_footprint();
    sample.is_waiting = std::isfinite(echo.range) && travelled >= near_start_until_;
    for (Sample& earlier : recent_) {
        if (echo.range > before + jump) earlier.is_waiting = false;
        if (have_end_face_between(earlier, sample)) earlier.is_waiting = sample.is_waiting = false;
    }
    while (!recent_.empty() && !recent_.front().is_waiting &&
           recent_.front().travelled < travelled - size_.length / 4) {
        recent_.pop_front();
    }
    recent_.push_back(sample);
}

std::optional<Echo> EdgeSieve::take(double travelled) {
    const auto next = std::ranges::find_if(recent_, &Sample::is_waiting);
    if (next == recent_.end() || next->travelled + next->half_footprint() > travelled) return std::nullopt;
    next->is_waiting = false;
    return next->echo;
}

bool EdgeSieve::have_end_face_between(const Sample& one, const Sample& other) const {
    const Sonar& sonar = *other.echo.sonar;
    constexpr double faces_echo_from = 18 * degree;
    if (std::abs(other.echo.off) + sonar.half_cone < faces_echo_from) return false;
    const double baseline = std::min(0.14 * size_.length, other.half_footprint());
    const double level = std::max(0.055 * size_.length, 5 * sonar.sigma);
    return other.travelled - one.travelled <= baseline && std::abs(other.y - one.y) > level;
}

}  // namespace park
