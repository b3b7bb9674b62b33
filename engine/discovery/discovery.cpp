#include "engine/discovery/discovery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/discovery/search.hpp"
#include "engine/scene/axes.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

/// A formula's probes, and a deep view's, take many times as long.
constexpr int searchesPerRound = 8;
constexpr int costlySearchesPerRound = 2;
constexpr std::int64_t mostCheapIterations = 8 * leastAutoIterations;
constexpr int mostBarrenRounds = 10;
/// The appeal that an offer needs falls from the first to the second as rounds find nothing.
constexpr double wantedAppeal = 0.15;
constexpr double leastAppeal = 0.035;
/// Layouts that correlate more than the first count against a find, and at the second they rule it out.
constexpr double someResemblance = 0.45;
constexpr double mostResemblance = 0.75;
/// An offer needs at most this many times the iterations of the view that it was found in.
constexpr int mostDeepening = 16;

/// Those that set order off from chaos.
constexpr std::array<std::string_view, 8> offeredPalettes{"classic", "glacier", "ember",  "jade",
                                                          "orchid",  "regal",   "aurora", "lagoon"};

/// Runs of A and B. It is no repetition of a shorter pattern.
std::string randomPattern(Dice& dice) {
  for (;;) {
    const int pairs = 1 + dice.below(3);
    std::string pattern;
    for (int run = 0; run < 2 * pairs; ++run)
      pattern.append(1 + dice.below(pairs == 1 ? 6 : 5 - pairs), run % 2 == 0 ? 'A' : 'B');
    std::rotate(pattern.begin(), pattern.begin() + dice.below(static_cast<int>(pattern.size())),
                pattern.end());
    if ((pattern + pattern).find(pattern, 1) == pattern.size()) return pattern;
  }
}

/// The view, or half a turn of it, whichever is nearer to lying as `whole` does. A film from the one to the
/// other then turns by a quarter at most.
View rightWayUp(View view, const View& whole) {
  if ((view.a.span() < 0) != (whole.a.span() < 0)) {
    std::swap(view.a.from, view.a.to);
    std::swap(view.b.from, view.b.to);
  }
  view.rotation = whole.rotation + std::remainder(view.rotation - whole.rotation, 180);
  return view;
}

/// Lowers the appeal of what is like the offer.
void discountLike(const Find& offered, std::vector<std::pair<double, Find>>& pool) {
  for (auto& [novelty, find] : pool) {
    const double likeness =
        isSamePlace(find.scene, offered.scene) ? 1 : resemblance(find.probe, offered.probe);
    novelty = std::min(novelty, (mostResemblance - likeness) / (mostResemblance - someResemblance));
  }
}

class Discovery {
 public:
  Discovery(Scene scene, const DiscoveryOptions& options, const Crew& processor, const std::stop_token& stop)
      : options_(options), processor_(processor), stop_(stop) {
    options_.anyPattern = options.anyPattern && hasRatesForAxes(scene);
    if (options_.anyPattern) {
      scene.forcing = Forcing::Cyclic;
      scene.morphTo.clear();
      scene.morph = 0;
    }
    followIterations(scene, true);
    followRange(scene, true);
    whole_ = surveyed(scene, processor, stop);
    // A letter lasts one time step, so a pattern's find keeps the step that it was found with.
    if (options_.anyPattern) whole_.survey.timeStep = false;
  }

  /// Empty if this round has found nothing good and new.
  std::optional<Scene> round(double neededAppeal) {
    search();
    const auto worth = [](const auto& entry) { return entry.first * entry.second.appeal; };
    const auto best = std::ranges::max_element(pool_, {}, worth);
    if (worth(*best) < neededAppeal) return std::nullopt;
    Find find = std::move(best->second);
    pool_.erase(best);

    if (options_.anyPalette) {
      const std::size_t turn = static_cast<unsigned>(options_.seed) + offered_.size();
      setPalette(find.scene, *findNamedPalette(offeredPalettes.at(turn % offeredPalettes.size())));
    }
    followIterations(find.scene, true);
    Scene scene = surveyed(find.scene, processor_, stop_);
    // The probes were short, so what they showed may not be there.
    if (!scene.survey.converged || scene.iterations > mostDeepening * whole_.iterations ||
        appraised(scene, find.taste, processor_, stop_).appeal < neededAppeal / 2)
      return std::nullopt;
    discountLike(offered_.emplace_back(std::move(find)), pool_);
    reframe(scene, rightWayUp(scene.view, whole_.view));
    return scene;
  }

 private:
  void search() {
    const bool cheap = whole_.formula.empty() && whole_.iterations <= mostCheapIterations;
    const int count = cheap ? searchesPerRound : costlySearchesPerRound;
    // A search depends only on its number, so cores that a round would leave idle do those of later rounds.
    if (ahead_.empty()) searchAhead(std::max(1, usableThreads(processor_.threads) / count) * count);
    std::vector<std::pair<double, Find>> found;
    for (; std::ssize(found) < count; ahead_.pop_front()) found.emplace_back(1, std::move(ahead_.front()));
    for (const Find& offered : offered_) discountLike(offered, found);
    std::ranges::move(found, std::back_inserter(pool_));
  }

  void searchAhead(int count) {
    ahead_.resize(count);
    Crew alone = processor_;
    alone.threads = 1;
    const auto searchOne = [&](int index) {
      Dice dice(options_.seed, searches_ + index);
      Scene scene = whole_;
      if (options_.anyPattern) scene.pattern = randomPattern(dice);
      scene.iterations = whole_.iterations / 3;
      scene.warmup = scene.iterations / 3;
      ahead_[index] = searchWithin(scene, dice, alone, stop_);
    };
    withThreads(usableThreads(processor_.threads), [&] { parallelFor(count, searchOne); });
    searches_ += count;
  }

  DiscoveryOptions options_;
  const Crew& processor_;
  const std::stop_token& stop_;
  Scene whole_;
  int searches_ = 0;
  std::deque<Find> ahead_;
  std::vector<std::pair<double, Find>> pool_;  ///< Each with its novelty, which is at most 1.
  std::vector<Find> offered_;
};

}  // namespace

int discover(const Scene& scene, const DiscoveryOptions& options, const Crew& processor,
             const std::function<void(const Scene&)>& offer, const std::stop_token& stop) {
  requireWithin("count", options.count, 1, mostOffers);
  Discovery discovery(scene, options, processor, stop);
  int offers = 0;
  double needed = wantedAppeal;
  for (int barren = 0; offers < options.count && barren < mostBarrenRounds; ++barren) {
    if (const std::optional<Scene> found = discovery.round(needed)) {
      offer(*found);
      ++offers;
      barren = -1;
    }
    needed = std::clamp(needed * (barren < 0 ? 1.25 : 0.6), leastAppeal, wantedAppeal);
  }
  return offers;
}

}  // namespace lyapunov
