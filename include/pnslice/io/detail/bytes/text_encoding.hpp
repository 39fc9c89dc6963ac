// SPDX-License-Identifier: BSL-1.0
#pragma once

namespace pnslice::detail {

/// How a file's text was stored, so that it can be stored that way again.
struct text_encoding {
  enum class form { utf8, latin1, utf16_little, utf16_big };

  form units = form::utf8;
  bool has_byte_order_mark = false;
};

} // namespace pnslice::detail
