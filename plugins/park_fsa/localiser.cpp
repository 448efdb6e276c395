#include "localiser.hpp"

#include <algorithm>
#include <span>

namespace park {
namespace {

constexpr double quarter_turn = 90 * degree;
constexpr double half_turn = 180 * degree;

double off_face(const Pose& sonar, double normal) {
    return std::remainder(sonar.heading - normal - half_turn, 2 * half_turn);
}

/// Where an echo comes from that travels at `slant` to the shortest way.
StreetFilter::Contact contact_at(int line, double normal, const Pose& sonar, double slant, double range) {
    return {line, normal, sonar.x - range * std::cos(normal + slant), sonar.y - range * std::sin(normal + slant)};
}

/// Of the distance across. The stated noise leaves out the body's roll, which matters most at a slant.
double sigma_across(double sigma, double across, double slant) {
    return std::hypot(1.2 * sigma * std::cos(slant), 0.01 * across * std::tan(slant));
}

}  // namespace

Localiser::Localiser(const SimrobRobot& robot, const Sonars& sonars, double tilt)
    : size_(robot),
      sonars_(sonars),
      track_normals_{tilt, tilt + quarter_turn},
      tracks_(sonars.all.size() * track_normals_.size()),
      filter_(robot, first_track + static_cast<int>(tracks_.size())) {
    for (int line = first_track; Track & track : tracks_) {
        track.face.line = line++;
    }
}

std::optional<double> Localiser::kerb_y() const {
    return has_kerb_ ? std::optional(filter_.offset(kerb)) : std::nullopt;
}

std::optional<Gap> Localiser::gap() const {
    if (!gap_) return std::nullopt;
    Gap gap = *gap_;
    gap.behind = {filter_.offset(end_behind), filter_.offset(side_behind), gap.behind.is_car};
    gap.ahead = {-filter_.offset(end_ahead), filter_.offset(side_ahead), gap.ahead.is_car};
    gap.kerb_y = kerb_y().value_or(-HUGE_VAL);
    return gap;
}

void Localiser::move(const Pose& step, double noise) {
    filter_.move(step, noise);
    constexpr double askew = 0.4 * degree;  // as cars are parked
    const Pose back = step.inverse();
    for (Track& track : tracks_) {
        if (!track.is_live) continue;
        filter_.loosen(track.face.line, askew * askew * size_.length * std::abs(step.x));
        track.followed += std::abs(step.x);
        for (HeldEcho& echo : track.held) {
            echo.mount = back * echo.mount;
        }
    }
}

void Localiser::mark_kerb(double y, double sigma) {
    filter_.place({kerb, quarter_turn, pose().x, y}, sigma);
    has_kerb_ = true;
}

void Localiser::mark_gap(const Gap& gap, double sigma) {
    gap_ = gap;
    is_kerb_guessed_ = !has_kerb_ && std::isfinite(gap.kerb_y);
    guess_variance_ = std::pow(0.1 * size_.length, 2);
    if (is_kerb_guessed_) mark_kerb(gap.kerb_y, std::sqrt(guess_variance_));
    const Pose row{0, 0, gap.tilt};
    const Pose behind = row * Pose{gap.behind.at, gap.behind.reach, 0};
    const Pose ahead = row * Pose{gap.ahead.at, gap.ahead.reach, 0};
    filter_.place({end_behind, gap.tilt, behind.x, behind.y}, 1.5 * sigma);
    filter_.place({end_ahead, gap.tilt + half_turn, ahead.x, ahead.y}, sigma);
    filter_.place({side_behind, gap.tilt + quarter_turn, behind.x, behind.y}, sigma);
    filter_.place({side_ahead, gap.tilt + quarter_turn, ahead.x, ahead.y}, sigma);
}

void Localiser::forget_gap() {
    gap_.reset();
    if (is_kerb_guessed_) has_kerb_ = false;
}

std::vector<Localiser::Face> Localiser::known_faces() const {
    std::vector<Face> faces;
    if (has_kerb_) faces.push_back({kerb, quarter_turn});
    const std::optional<Gap> now = gap();
    if (!now) return faces;
    // The least size of a parked car, along the row and across it.
    const double along = has_kerb_ ? size_.length : 0.6 * size_.length;
    const double across = has_kerb_ ? size_.width : 1.4 * size_.length;
    if (const GapEnd& car = now->behind; car.is_car) {
        faces.push_back({end_behind, now->tilt, -car.reach, across - car.reach, 0, across / 2});
        faces.push_back({side_behind, now->tilt + quarter_turn, car.at - along, car.at});
    }
    if (const GapEnd& car = now->ahead; car.is_car) {
        faces.push_back({end_ahead, now->tilt + half_turn, car.reach - across, car.reach, across / 2, 0});
        faces.push_back({side_ahead, now->tilt + quarter_turn, car.at, car.at + along});
    }
    return faces;
}

std::optional<Localiser::Prediction> Localiser::predict(const Sonar& sonar, const Pose& from, const Face& face) const {
    const Pose local = Pose{0, 0, quarter_turn - face.normal} * from;  // x along the face, and y away from it
    const double across = local.y - filter_.offset(face.line);
    const double off = off_face(from, face.normal);
    if (across <= 0) return std::nullopt;

    if (face.line == kerb) {
        const bool is_sure = sonar.slant_to_kerb(off, across, -Sonar::rocking).has_value();
        const std::optional<double> slant = sonar.slant_to_kerb(off, across, is_sure ? 0 : 2 * Sonar::rocking);
        if (!slant) return std::nullopt;
        return Prediction{contact_at(kerb, face.normal, from, *slant, across / std::cos(*slant)),
                          std::hypot(across, sonar.above_kerb) / std::cos(*slant), across, *slant,
                          is_sure && std::abs(*slant) < 60 * degree};
    }

    const double corner = 0.08 * size_.length;
    const auto bearing = [&](double along) { return std::atan2(along - local.x, across); };
    const double first = face.from - face.may_start_sooner;
    const double last = face.to + face.may_end_later;
    if (off + sonar.half_cone < bearing(first - corner / 2) || off - sonar.half_cone > bearing(last + corner / 2))
        return std::nullopt;
    const double slant = std::clamp(sonar.slant_to_wall(off), bearing(first), bearing(last));
    const double range = across / std::cos(slant);
    const bool is_exact = std::abs(slant) <= sonar.steepest_slant && sonar.meets_flank(slant, range) &&
                          slant > bearing(face.from + corner) && slant < bearing(face.to - corner);
    return Prediction{contact_at(face.line, face.normal, from, slant, range), range, across, slant, is_exact};
}

std::optional<double> Localiser::surprise(const Sonar& sonar, const Pose& from, const Prediction& prediction,
                                          double range, double sigma) const {
    const double spread = std::sqrt(filter_.variance(prediction.contact));
    if (!prediction.is_exact) {
        const double error = range - prediction.range;
        const double tolerance = 2 * std::hypot(sigma, spread);
        const double rounding = 0.08 * size_.length;  // of a corner, which only makes the range longer
        return error > -tolerance && error < tolerance + rounding ? std::optional(error) : std::nullopt;
    }
    const double heard = prediction.contact.line == kerb
                             ? sonar.across_to_kerb(off_square(from.heading), range).value_or(HUGE_VAL)
                             : range * std::cos(prediction.slant);
    const double error = heard - prediction.across;
    // However unsure it is, it never takes a car for the kerb.
    const double tolerance = std::min(3 * std::hypot(sigma_across(sigma, prediction.across, prediction.slant), spread),
                                      0.6 * size_.narrowest_car());
    return std::abs(error) < tolerance ? std::optional(error) : std::nullopt;
}

void Localiser::hear(const Sonar& sonar, const Pose& mount, double range, double sigma) {
    const Pose from = pose() * mount;
    std::vector<std::pair<Prediction, double>> sources;
    for (const Face& face : known_faces()) {
        const std::optional<Prediction> prediction = predict(sonar, from, face);
        if (!prediction) continue;
        if (const auto error = surprise(sonar, from, *prediction, range, sigma))
            sources.emplace_back(*prediction, *error);
    }
    if (sources.size() == 1 && sources[0].first.is_exact) {
        const auto& [source, error] = sources[0];
        filter_.correct(source.contact, error, sigma_across(sigma, source.across, source.slant));
        // The first echoes that fit a guess may be from something else.
        if (source.contact.line == kerb && is_kerb_guessed_) filter_.loosen(kerb, guess_variance_ *= 0.85);
    }
    follow(sonar, mount, sources.empty() ? range : HUGE_VAL, sigma);
}

void Localiser::use_held_echoes(const Sonar& sonar, Track& track, double sigma) {
    const auto is_due = [&](const HeldEcho& echo) {
        // Slanting cars show only short faces, but their range changes so fast that a corner is noticed at once.
        const bool is_slanting = std::abs(track_normals_[0]) > 15 * degree;
        const double from_ends = 0.05 * size_.length + (is_slanting ? 0 : echo.range * std::tan(sonar.half_cone));
        if (echo.followed < from_ends) return true;
        if (track.followed - echo.followed < from_ends) return false;
        if (const std::optional<Prediction> source = predict(sonar, pose() * echo.mount, track.face)) {
            filter_.correct(source->contact, echo.range * std::cos(source->slant) - source->across,
                            sigma_across(sigma, source->across, source->slant));
        }
        return true;
    };
    track.held.erase(track.held.begin(), std::ranges::find_if_not(track.held, is_due));
}

void Localiser::follow(const Sonar& sonar, const Pose& mount, double range, double sigma) {
    const Pose from = pose() * mount;
    const std::size_t count = track_normals_.size();
    const std::span<Track> own = std::span(tracks_).subspan(count * (&sonar - sonars_.all.data()), count);
    for (Track& track : own) {
        const auto prediction = track.is_live ? predict(sonar, from, track.face) : std::nullopt;
        track.is_live = prediction && prediction->is_exact && surprise(sonar, from, *prediction, range, sigma);
        if (track.is_live) track.held.push_back({mount, range, track.followed});
    }
    const auto live = std::ranges::count_if(own, &Track::is_live);
    if (live == 1) use_held_echoes(sonar, *std::ranges::find_if(own, &Track::is_live), sigma);
    if (live > 0 || std::isinf(range)) return;

    // Something new. It may face any way that the sonar could hear; driving on will show which.
    for (std::size_t i = 0; i < count; ++i) {
        Face& face = own[i].face;
        face.normal = track_normals_[i] + (std::cos(off_face(from, track_normals_[i])) > 0 ? 0 : half_turn);
        const double slant = sonar.slant_to_wall(off_face(from, face.normal));
        own[i].is_live = std::abs(slant) <= sonar.steepest_slant;
        own[i].followed = 0;
        own[i].held.clear();
        if (!own[i].is_live) continue;
        // The first echo of a thing is from its corner.
        const double doubt = std::hypot(sigma_across(sigma, range * std::cos(slant), slant), 0.02 * range);
        filter_.place(contact_at(face.line, face.normal, from, slant, range), doubt);
    }
}

double Localiser::nearest_known(const Sonar& sonar) const {
    double nearest = HUGE_VAL;
    for (const Face& face : known_faces()) {
        const std::optional<Prediction> prediction = predict(sonar, pose() * sonar.mount, face);
        if (!prediction) continue;
        nearest = std::min(nearest, prediction->range - 2 * std::sqrt(filter_.variance(prediction->contact)));
    }
    return nearest;
}

}  // namespace park
