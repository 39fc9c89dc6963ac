// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/linear/detail/simplex.hpp>

#include <array>
#include <set>

namespace {

using pnslice::detail::simplex;

constexpr std::size_t unknowns = 3;
/// The factors, and then a number that their sum does not exceed.
using linear_row = std::array<std::int64_t, unknowns + 1>;

/// Fourier-Motzkin elimination, which has nothing in common with pivoting.
bool has_solution(std::vector<linear_row> system) {
  for (std::size_t x = 0; x < unknowns; ++x) {
    system.emplace_back().at(x) = -1;
    std::set<linear_row> rest;
    for (const linear_row& upper : system) {
      if (upper.at(x) == 0)
        rest.insert(upper);
      for (const linear_row& lower : system) {
        if (upper.at(x) <= 0 || lower.at(x) >= 0)
          continue;
        linear_row both{};
        for (std::size_t i = 0; i <= unknowns; ++i)
          both.at(i) = lower.at(i) * upper.at(x) - upper.at(i) * lower.at(x);
        rest.insert(both);
      }
    }
    system.assign(rest.begin(), rest.end());
  }
  return std::ranges::all_of(system, [](const linear_row& each) { return each.back() >= 0; });
}

bool has_small_whole_solution(const std::vector<linear_row>& system) {
  constexpr std::int64_t side = 12;
  for (std::int64_t n = 0; n < side * side * side; ++n)
    if (std::ranges::all_of(system, [&](const linear_row& each) {
          return each[0] * (n % side) + each[1] * (n / side % side) + each[2] * (n / side / side) <=
                 each[3];
        }))
      return true;
  return false;
}

simplex::outcome solved(simplex& solver) {
  return solver.solve([](std::uint64_t /*work*/) { return true; });
}

/// Adds a random bound on a random sum to both. False if the solver already sees a conflict.
bool add_random_row(test::dice& roll, simplex& solver, std::vector<linear_row>& system) {
  const auto small = [&](std::size_t most) {
    return static_cast<std::int64_t>(roll.below(2 * most + 1)) - static_cast<std::int64_t>(most);
  };
  linear_row row{};
  std::vector<simplex::entry> terms;
  for (simplex::variable x = 0; x < unknowns; ++x)
    if (row.at(x) = small(4); row.at(x) != 0)
      terms.push_back({x, row.at(x)});
  const std::int64_t most = row.back() = small(7);
  system.push_back(row);
  const bool is_equation = roll.one_in(4);
  if (is_equation)
    std::ranges::transform(row, system.emplace_back().begin(), std::negate{});
  return solver.bound(solver.add_sum(terms), is_equation ? most : -simplex::endless, most);
}

} // namespace

TEST_CASE("the simplex agrees with elimination, as bounds come and go") {
  std::array<unsigned, 2> seen{};
  for (unsigned seed = 0; seed < 1500; ++seed) {
    test::dice roll(seed);
    simplex solver(unknowns);
    std::vector<linear_row> system;
    for (unsigned step = 0; step < 6; ++step) {
      CAPTURE(seed, step);
      const std::size_t mark = solver.mark();
      const std::size_t rows = system.size();
      const simplex::outcome found =
          add_random_row(roll, solver, system) ? solved(solver) : simplex::outcome::infeasible;
      REQUIRE(found != simplex::outcome::undecided);
      // It rounds bounds, so it may also refute what has only fractions for solutions.
      const bool is_feasible = found == simplex::outcome::feasible;
      REQUIRE((is_feasible ? has_solution(system) : !has_small_whole_solution(system)));
      ++seen.at(is_feasible ? 1 : 0);
      if (!is_feasible || roll.one_in(4)) {
        solver.relax(mark);
        system.resize(rows);
      }
    }
  }
  CHECK(std::ranges::min(seen) > 2000);
}

TEST_CASE("the simplex is undecided when it runs out of work or of digits") {
  simplex patient(2);
  REQUIRE(patient.bound(patient.add_sum({{{0, 1}, {1, 1}}}), -simplex::endless, -1));
  CHECK(patient.solve([](std::uint64_t /*work*/) { return false; }) == simplex::outcome::undecided);
  CHECK(solved(patient) == simplex::outcome::infeasible);

  // Its one solution has a denominator of about 2^58.
  constexpr std::int64_t large = simplex::largest_factor / 2;
  simplex strained(2);
  REQUIRE(strained.bound(strained.add_sum({{{0, large + 1}, {1, 2}}}), 7, 7));
  REQUIRE(strained.bound(strained.add_sum({{{0, 4}, {1, large - 1}}}), 11, 11));
  CHECK(solved(strained) == simplex::outcome::undecided);
  CHECK(strained.is_broken());
}
