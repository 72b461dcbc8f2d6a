#include "builtins/strings.h"

#include <algorithm>
#include <bit>

#include "base/number_text.h"
#include "builtins/work.h"

namespace tcart::builtins {
namespace {

constexpr machine::Cycles kCharacterCycles = 2;
constexpr machine::Cycles kParseCycles = 4;

// The second argument of tonum().
constexpr int kBareHexadecimal = 1;
constexpr int kRawBits = 2;
constexpr int kZeroOnFailure = 4;

// A string argument, or the digits of a number given in its place.
class Subject {
 public:
  explicit Subject(Value value) : value_(value) {
    if (value.is_number()) digits_ = to_decimal(value.number());
  }

  bool exists() const { return value_.is_number() || value_.is(Type::String); }
  std::string_view bytes() const { return value_.is(Type::String) ? value_.text() : digits_; }
  int size() const { return static_cast<int>(bytes().size()); }

 private:
  Value value_;
  std::string digits_;
};

void charge_characters(Call& call, int count) {
  call.machine.clock.charge(kCharacterCycles * std::max(count, 1));
}

std::string_view up_to_zero_byte(std::string_view text) { return text.substr(0, text.find('\0')); }

// Any other character counts as a 0.
uint32_t read_bare_hexadecimal(std::string_view text) {
  uint32_t value = 0;
  for (const char digit : up_to_zero_byte(text)) {
    value = value * 16 + (digit_value(digit) < 16 ? digit_value(digit) : 0);
  }
  return value;
}

// The integer that `text` starts with. It saturates at 64 bits, and then wraps at 32.
uint32_t read_leading_integer(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  uint64_t size = 0;
  for (const char digit : text) {
    if (digit_value(digit) >= 10) break;
    if (size > (UINT64_MAX - digit_value(digit)) / 10) return UINT32_MAX;
    size = size * 10 + digit_value(digit);
  }
  return static_cast<uint32_t>(negative ? 0 - size : size);
}

std::optional<Fix> read_number(std::string_view text, int format) {
  if ((format & kBareHexadecimal) != 0) {
    return Fix::from_bits(read_bare_hexadecimal(text) << ((format & kRawBits) != 0 ? 0 : 16));
  }
  if ((format & kRawBits) != 0) return Fix::from_bits(read_leading_integer(text));
  const std::optional<Fix> number = parse_number(text);
  return !number && (format & kZeroOnFailure) != 0 ? 0_fx : number;
}

// Fills the table that split() returns.
class Pieces {
 public:
  Pieces(Call& call, int expected)
      : heap_(call.heap),
        table_(heap_.new_table(room_for(expected), expected == 1 ? 1 : 0)),
        converts_(call.count < 3 || call.truth(2)) {
    add_limited_work(call.machine.clock, Operation::MovedEntry, 3 * static_cast<size_t>(expected));
    call.give(table_);
  }

  void add(std::string_view piece, std::string_view numeral) {
    const std::optional<Fix> number = converts_ ? parse_number(numeral) : std::nullopt;
    heap_.set(table_, Value::whole(++count_), number ? Value(*number) : heap_.new_string(piece));
  }

 private:
  // PICO-8's table starts with one hash node and doubles as it fills, which `#` shows once there
  // is a hole.
  static int room_for(int items) {
    return items < 2 ? 0 : static_cast<int>(std::bit_ceil(static_cast<unsigned>(items)));
  }

  Heap& heap_;
  Value table_;
  bool converts_;
  int count_ = 0;
};

void split_into_groups(Call& call, std::string_view text, size_t group_size) {
  Pieces pieces(call, static_cast<int>((text.size() + group_size - 1) / group_size));
  for (size_t start = 0; start < text.size(); start += group_size) {
    const std::string_view group = text.substr(start, group_size);
    pieces.add(group, up_to_zero_byte(group));
  }
}

void split_at(Call& call, std::string_view text, char separator) {
  const int count = static_cast<int>(std::count(text.begin(), text.end(), separator)) + 1;
  Pieces pieces(call, count);
  for (int i = 0; i < count; ++i) {
    const std::string_view piece = text.substr(0, text.find(separator));
    pieces.add(piece, piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
}

}  // namespace

void tonum(Call& call) {
  const Value value = call[0];
  const int format = call.integer(1);
  if (value.is_number()) {
    call.give(value);
  } else if (value.is(Type::Boolean)) {
    const Fix one = (format & kRawBits) != 0 ? Fix{1} : 1_fx;
    call.give(value.truthy() ? one : 0_fx);
  } else if (value.is(Type::String)) {
    call.machine.clock.charge(kParseCycles);
    add_limited_work(call.machine.clock, Operation::NumeralByte, value.text().size());
    if (const auto number = read_number(value.text(), format)) call.give(*number);
  }
}

void chr(Call& call) {
  charge_characters(call, call.count);
  std::string bytes(call.count, '\0');
  for (int i = 0; i < call.count; ++i) bytes[i] = static_cast<char>(call.integer(i));
  call.give(call.heap.new_string(bytes));
}

void ord(Call& call) {
  const Subject subject(call[0]);
  const int first = call.integer(1) - 1;
  const int count = call.integer(2);
  if (count <= 0) return;
  charge_characters(call, count);
  for (int i = first; i < first + count; ++i) {
    const bool inside = i >= 0 && i < subject.size();
    call.give(inside ? Value::whole(static_cast<uint8_t>(subject.bytes()[i])) : Value{});
  }
}

void sub(Call& call) {
  const Subject subject(call[0]);
  if (!subject.exists()) return;
  const auto from_start = [&](int index) { return index < 0 ? subject.size() + 1 + index : index; };
  const int first = std::max(from_start(call.integer(1)), 1);
  // A numeric string is not good enough for the last position.
  const int last = std::min(from_start(call[2].is_number() ? call.integer(2) : -1), subject.size());
  // PICO-8 reads one byte past an empty string when the range starts before it and ends after.
  if (subject.size() == 0 && call.integer(1) <= 0 && call[2].is_number() && call.integer(2) > 0) {
    return call.give(call.heap.new_string({"\0", 1}));
  }
  if (first > last) return call.give(call.heap.new_string(""));
  const int length = last - first + 1;
  charge_characters(call, length / 2);
  call.give(call.heap.new_string(subject.bytes().substr(first - 1, length)));
}

void split(Call& call) {
  const Subject subject(call[0]);
  if (!subject.exists()) return;
  charge_characters(call, subject.size());
  const Value separator = call[1];
  if (separator.is_number()) {
    split_into_groups(call, subject.bytes(), std::max(call.integer(1), 1));
  } else if (!separator.is(Type::String)) {
    split_at(call, subject.bytes(), ',');
  } else if (separator.text().empty()) {
    split_into_groups(call, subject.bytes(), 1);
  } else {
    split_at(call, subject.bytes(), separator.text()[0]);
  }
}

}  // namespace tcart::builtins
