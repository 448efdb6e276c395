#include <simrob/navigation/localiser.hpp>

namespace simrob::navigation {
namespace {

constexpr std::size_t particles_when_sure = 150;
constexpr std::size_t particles_when_lost = 1200;

// On the scale of Observation::fit.
constexpr double doubtful_fit = -0.75;
constexpr double hopeless_fit = -1.25;

struct Guess {
    double score = 0;  ///< less is better
    Pose pose;
};

void keep_best(std::vector<Guess>& guesses, std::size_t count) {
    std::sort(guesses.begin(), guesses.end(), [](const Guess& a, const Guess& b) { return a.score < b.score; });
    guesses.resize(std::min(count, guesses.size()));
}

}  // namespace

Localiser::Localiser(const SimrobRobot& robot, const DistanceField& walls, std::optional<Pose> start,
                     std::uint64_t seed)
    : walls_(walls),
      width_(robot.max_y - robot.min_y),
      wheel_noise_(std::max(robot.speed_noise, 0.02)),
      start_(start),
      random_(seed) {
    for (int row = 0; row < walls.rows; ++row) {
        for (int column = 0; column < walls.columns; ++column) {
            if (walls[{column, row}] > 0.45 * width_) roomy_cells_.push_back({column, row});
        }
    }
    if (roomy_cells_.empty())
        throw std::invalid_argument("no free part of the map is wide enough for the robot; check the map's resolution");
}

/// Tries random poses, nudges the best onto the walls, and then judges them in full.
std::vector<Pose> Localiser::search(const Observation& observation) {
    const std::size_t tries =
        std::min<std::size_t>(roomy_cells_.size() * 3 / 2, observation.has_scan() ? 300'000 : 120'000);
    constexpr std::size_t kept = 600;
    const double most = 1.2 * width_;
    std::uniform_real_distribution any_yaw(-M_PI, M_PI);
    std::vector<Guess> guesses;
    double limit = most;
    for (std::size_t i = 0; i < tries || guesses.empty(); ++i) {
        const Pose pose(walls_.centre_of(roomy_cells_[random_() % roomy_cells_.size()]), any_yaw(random_));
        if (const double miss = observation.miss(pose, most, limit); miss <= limit) guesses.push_back({miss, pose});
        if (guesses.size() < 2 * kept) continue;
        keep_best(guesses, kept);
        limit = guesses.back().score;
    }
    keep_best(guesses, kept);
    for (Guess& guess : guesses) {
        for (int nudge = 0; nudge < 40; ++nudge) {
            const double size = 1 - nudge / 50.0;
            const Pose pose = jiggled(guess.pose, {0.3 * width_ * size, 0.05 * size}, random_);
            if (const double miss = observation.miss(pose, most, guess.score); miss < guess.score) guess = {miss, pose};
        }
        guess.score = -observation.fit(guess.pose);
    }
    keep_best(guesses, observation.has_scan() ? 40 : 200);
    std::vector<Pose> poses(guesses.size());
    std::transform(guesses.begin(), guesses.end(), poses.begin(), [](const Guess& guess) { return guess.pose; });
    return poses;
}

Localiser::Belief Localiser::believe(const std::vector<Pose>& guesses) {
    return {{guesses, {0.1 * width_, 0.02}, guesses.size() > 1 ? particles_when_lost : particles_when_sure, random_}};
}

double Localiser::advance(Belief& belief, const Pose& motion, const Observation& observation) {
    // The wheels' errors add up as a random walk. A little more lets a cloud that is slightly off find its way back.
    const double travel = motion.at.norm() / width_ + std::abs(motion.yaw()) / 2;
    const double error = (wheel_noise_ + 0.015) * std::sqrt(travel) + 0.003;
    belief.filter.move(motion, {1.5 * width_ * error, error}, random_);
    const bool is_one_place = belief.share > 0.95;
    const double fit = belief.filter.weigh(observation, is_one_place ? 10 : 4);
    const ParticleFilter::Estimate estimate = belief.filter.estimate(1.5 * width_);
    belief.filter.resample(estimate.share > 0.99 ? particles_when_sure : belief.filter.particles().size(), random_);
    belief.fit += (observation.fit(estimate.pose) - belief.fit) / std::min(++belief.age, 6);
    belief.share = estimate.share;
    belief.pose = estimate.pose;
    return fit;
}

void Localiser::contest(const Pose& motion, const Observation& observation, double own_fit) {
    constexpr int rivals_life = 30;  // updates
    if (!rival_) {
        if (belief_->fit > doubtful_fit || belief_->age < 3) return;
        rival_ = believe(search(observation));
        advance(*rival_, {}, observation);  // it was picked to fit this one, which therefore proves nothing
        rivals_lead_ = 0;
        return;
    }
    rivals_lead_ += advance(*rival_, motion, observation) - own_fit - 0.1;
    if (rivals_lead_ > 3 && rival_->fit > doubtful_fit) {
        belief_ = std::exchange(rival_, std::nullopt);
    } else if (rival_->age > rivals_life || (rivals_lead_ < -2 && belief_->fit > doubtful_fit)) {
        rival_.reset();
    }
}

void Localiser::update(double time, const Pose& odometry, const std::vector<Sweep>& sweeps) {
    odometry_ = odometry;
    has_jumped_ = false;
    const Pose motion = odometry_then_.to_inner(odometry);
    // The same view again would only make it surer than it should be.
    if (belief_ && motion.at.norm() < 0.25 * width_ && std::abs(motion.yaw()) < 0.15 && time < updated_at_ + 1) return;
    const Observation observation(sweeps, walls_, 0.15 * width_ + walls_.cell_size / 2);
    if (!belief_) {
        std::vector<Pose> guesses = start_ || observation.is_empty() ? std::vector<Pose>() : search(observation);
        guesses.push_back(start_.value_or(Pose()));
        belief_ = believe(guesses);
        odometry_frame_ = guesses.back();
        is_sure_ = start_.has_value();
    }
    if (observation.is_empty()) return;
    odometry_then_ = odometry;
    updated_at_ = time;
    contest(motion, observation, advance(*belief_, motion, observation));
    is_sure_ = belief_->share > (is_sure_ ? 0.5 : 0.8) && belief_->fit > (is_sure_ ? hopeless_fit : doubtful_fit);

    // Small corrections come in gently, so that the robot does not twitch.
    const Pose correction = pose().to_inner(belief_->pose);
    has_jumped_ = correction.at.norm() > width_ || std::abs(correction.yaw()) > 0.25;
    const double share = has_jumped_ || belief_->age == 1 ? 1 : 0.5;
    odometry_frame_ =
        pose().to_outer(Pose(share * correction.at, share * correction.yaw())).to_outer(odometry.to_inner(Pose()));
}

std::vector<Vec> Localiser::particles() const {
    std::vector<Vec> places;
    for (const std::optional<Belief>* belief : {&belief_, &rival_}) {
        for (std::size_t i = 0; belief->has_value() && i < (*belief)->filter.particles().size(); ++i) {
            places.push_back((*belief)->filter.particles()[i].pose.at);
        }
    }
    return places;
}

}  // namespace simrob::navigation
