// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/io/detail/reading/annotation.hpp>
#include <pnslice/io/net_file.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

struct parameter {
  std::string name;
  const char* where;
  /// An expression; empty if the file gives none.
  std::string text;
  /// The text is only the value that a template was last given.
  bool is_template = false;
  bool is_set = false;
  /// Another value that the file has for it.
  std::string rival{};

  [[nodiscard]] bool is_open() const noexcept { return text.empty() || !rival.empty(); }

  [[nodiscard]] std::string request_for_value() const {
    return "the parameter " + quote(name) +
           (text.empty() ? " has no value" : " is given as both " + text + " and " + rival) +
           "; choose one with --set " + one_line(name) + "=VALUE";
  }
};

/// A file's constants and template parameters, with the values that the user has set.
class parameter_table {
public:
  /// The options must outlive this.
  explicit parameter_table(const read_options& options) : options_(options) {}

  [[nodiscard]] const std::map<std::string, parameter, std::less<>>& all() const noexcept {
    return all_;
  }

  [[nodiscard]] const parameter* find(std::string_view name) const {
    const auto found = all_.find(name);
    return found == all_.end() ? nullptr : &found->second;
  }

  /// Null if the name is taken.
  const parameter* declare(parameter given) {
    if (const auto set = options_.parameters.find(given.name); set != options_.parameters.end()) {
      if (!parse_coordinate(set->second))
        throw input_error("the parameter " + quote(given.name) + " needs a number, not " +
                          quote(set->second));
      given = {given.name, given.where, std::string(trim(set->second)), false, true};
    }
    const auto [at, is_new] = all_.try_emplace(given.name, given);
    return is_new ? &at->second : nullptr;
  }

  /// For a value that the file gives somewhere else.
  void offer(std::string_view name, std::string_view value) {
    const auto found = all_.find(name);
    if (found == all_.end() || found->second.is_set || value.empty())
      return;
    parameter& known = found->second;
    if (known.text.empty())
      known.text = value;
    else if (known.text != value &&
             (!parse_coordinate(value) || parse_coordinate(value) != parse_coordinate(known.text)))
      known.rival = value;
  }

  /// Throws input_error if the user has set one that the file lacks.
  void require_settings_used(const std::string& file_name) const {
    std::vector<std::string_view> names;
    for (const auto& each : all_)
      names.emplace_back(each.first);
    for (const auto& [name, value] : options_.parameters) {
      if (names.empty())
        throw input_error(file_name + " has no parameters, so " + quote(name) + " cannot be set");
      (void)position_of(name, names, "parameter");
    }
  }

private:
  const read_options& options_;
  std::map<std::string, parameter, std::less<>> all_;
};

} // namespace pnslice::detail
