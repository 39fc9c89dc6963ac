// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/explore/detail/store/cursor.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The sweep-line method (Kristensen and Mailund). It visits markings in the order of their
/// progress, and forgets each layer that it has passed. The target of a step back is kept for good,
/// and the next sweep starts from those that are new.
class sweep {
public:
  /// Gives the transitions to fire, or nothing to stop here.
  using visitor = std::function<std::optional<std::span<const std::uint32_t>>(const cursor&)>;
  enum class status { paused, finished, stopped_by_visitor };

  /// A trail takes room for every marking that was visited.
  sweep(const compact_net& net, std::vector<wide_int> offsets, bool keeps_trail, budget& meter)
      : net_(net), meter_(meter), offsets_(std::move(offsets)), here_(net, meter),
        keeps_trail_(keeps_trail), layers_(meter.memory()), persistent_(meter.memory()),
        roots_(meter.memory()), trail_(1, meter.memory()), key_(meter.memory()) {
    encode();
    roots_.emplace_back(0, item{&*persistent_.insert(key_).first, 0});
    count_new();
  }
  sweep(const sweep&) = delete;
  sweep& operator=(const sweep&) = delete;
  ~sweep() { meter_.count_freed(stored_); }

  [[nodiscard]] const cursor& here() const noexcept { return here_; }

  status run(const visitor& on_marking, std::uint64_t work) {
    for (const std::uint64_t start = meter_.work(); meter_.work() - start < work;) {
      if (layers_.empty() && !start_sweep())
        return status::finished;
      auto& [value, lowest] = *layers_.begin();
      if (lowest.open.empty()) {
        meter_.count_freed(lowest.seen.size());
        stored_ -= lowest.seen.size();
        layers_.erase(layers_.begin());
        continue;
      }
      current_ = lowest.open.back();
      lowest.open.pop_back();
      load(*current_.key);
      const auto moves = on_marking(here_);
      if (!moves)
        return status::stopped_by_visitor;
      for (const std::uint32_t t : *moves)
        follow(t, value + offsets_[t]);
    }
    return status::paused;
  }

  /// To the marking that was visited last. Requires a trail.
  [[nodiscard]] firing_sequence path() const {
    firing_sequence steps;
    for (std::size_t at = current_.trail; at != 0; at = trail_[at].first)
      steps.push_back(trail_[at].second);
    std::ranges::reverse(steps);
    return steps;
  }

private:
  using key_set = std::pmr::unordered_set<std::pmr::string>;

  struct item {
    const std::pmr::string* key = nullptr;
    std::size_t trail = 0;
  };

  struct layer {
    explicit layer(budget& meter) : seen(meter.memory()), open(meter.memory()) {}

    key_set seen;
    std::pmr::vector<item> open;
  };

  layer& layer_at(wide_int value) { return layers_.try_emplace(value, meter_).first->second; }

  bool start_sweep() {
    for (const auto& [value, root] : roots_)
      layer_at(value).open.push_back(root);
    roots_.clear();
    return !layers_.empty();
  }

  void follow(std::uint32_t t, wide_int value) {
    meter_.count_edges(1);
    here_.peek(t, [&] { return encode(); });
    const bool is_regress = offsets_[t] < 0;
    if (!is_regress && persistent_.contains(key_))
      return;
    const auto [key, is_new] = (is_regress ? persistent_ : layer_at(value).seen).insert(key_);
    if (!is_new)
      return;
    count_new();
    if (keeps_trail_)
      trail_.emplace_back(current_.trail, transition_id{t});
    const item added{&*key, trail_.size() - 1};
    is_regress ? void(roots_.emplace_back(value, added)) : layer_at(value).open.push_back(added);
  }

  void count_new() noexcept {
    ++stored_;
    meter_.count_states(1);
    meter_.count_stored(1);
  }

  /// A key lists the places that differ from the initial marking: the gap to each and its tokens,
  /// in bytes of seven bits. Returns its length.
  std::size_t encode() {
    meter_.spend(64 + net_.place_count() / 2);
    const auto put = [&](std::uint64_t number) {
      for (; number >= 0x80U; number >>= 7U)
        key_.push_back(static_cast<char>(number | 0x80U));
      key_.push_back(static_cast<char>(number));
    };
    key_.clear();
    for (std::uint32_t p = 0, last = 0; p < net_.place_count(); ++p)
      if (here_.tokens()[p] != net_.initial[p]) {
        put(p - std::exchange(last, p));
        put(here_.tokens()[p]);
      }
    return key_.size();
  }

  void load(std::string_view key) {
    const auto take = [&] {
      std::uint64_t number = 0;
      for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(key.front());
        key.remove_prefix(1);
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80U)
          return number;
      }
    };
    meter_.spend(net_.place_count());
    loaded_ = net_.initial;
    for (std::size_t p = 0; !key.empty();) {
      p += take();
      loaded_[p] = take();
    }
    for (std::uint32_t p = 0; p < net_.place_count(); ++p)
      if (loaded_[p] != here_.tokens()[p])
        here_.set(p, loaded_[p]);
  }

  const compact_net& net_;
  budget& meter_;
  std::vector<wide_int> offsets_;
  cursor here_;
  bool keeps_trail_;
  std::pmr::map<wide_int, layer> layers_;
  key_set persistent_;
  std::pmr::vector<std::pair<wide_int, item>> roots_;
  std::pmr::deque<std::pair<std::size_t, transition_id>> trail_;
  std::pmr::string key_;
  item current_;
  marking loaded_;
  std::uint64_t stored_ = 0;
};

} // namespace pnslice::detail
