#include <algorithm>
#include <bit>

#include "analysis/value_analysis.h"

namespace tcart::analysis {
namespace {

constexpr int kTrackedKeys = 64;

}  // namespace

Value ValueAnalysis::construct(Ref constructor) {
  const Sites site = site_of(constructor);
  uint64_t present = 0;
  int length = 0;
  for (const Ref item : constructor.children()) {
    if (item.is(Kind::Entry)) {
      evaluate(item[0]);
      write(site, item[0], evaluate(item[1]));
      const int slot = item[0].is(Kind::Key) ? key_slots_[item[0].id()] : kTrackedKeys;
      if (slot < kTrackedKeys) present |= uint64_t{1} << slot;
      continue;
    }
    write_item(site, Value::exactly(Fix::from_int(++length)), evaluate(item));
    for (int place = 1; item.spreads() && place < kResults; ++place) {
      write_item(site, Value::whole_between(1, INT16_MAX), later_result(item, place));
    }
  }
  for_each_heap(site, [&](Heap& heap) {
    heap.always &= present;
    heap.length = std::min(heap.length, length);
  });
  return {.types = type::kTable, .tables = site};
}

Value ValueAnalysis::items(Sites tables) const {
  Value all;
  for (; tables != 0; tables &= tables - 1) all.join(heaps_[std::countr_zero(tables)].items.value);
  return all;
}

Value ValueAnalysis::field(Sites tables, TextId key) const {
  const int slot = key < std::ssize(key_slots_) ? key_slots_[key] : -1;
  Value found;
  for (Sites rest = tables == 0 ? 0 : tables | inherited_; rest != 0; rest &= rest - 1) {
    const int site = std::countr_zero(rest);
    found.join(heaps_[site].wild.value);
    if (slot >= 0) found.join(fields_[site * key_count_ + slot].value);
    const bool always = slot >= 0 && slot < kTrackedKeys && (heaps_[site].always >> slot & 1) != 0;
    if (!always) found.types |= type::kNil;
  }
  return found;
}

Value ValueAnalysis::read(const Value& table, Ref key) {
  const Value& wanted = value(key);
  Value found;
  if (table.may_be(type::kText))
    found = Value::of((table.types & type::kText) | type::kPlainText | type::kNil);
  if (key.is(Kind::Key)) return found | field(table.tables, key.id());
  if (table.tables == 0 || wanted.types == 0) return found;
  const Sites tables = table.tables | inherited_;
  const bool by_name = wanted.may_be(type::kText);
  if (by_name) reflected_ |= tables;
  for_each_heap(tables, [&](const Heap& heap) {
    found.join(heap.items.value);
    if (by_name) found.join(heap.fields);
    if (!wanted.is_whole() || !wanted.within(1_fx, Fix::from_int(heap.length))) {
      found.types |= type::kNil;
    }
  });
  return found;
}

void ValueAnalysis::write(Sites tables, Ref key, const Value& value) {
  scattered_ |= tables;
  if (!key.is(Kind::Key)) return write_item(tables, this->value(key), value);
  for (; tables != 0; tables &= tables - 1) {
    const int site = std::countr_zero(tables);
    store(fields_[site * key_count_ + key_slots_[key.id()]], value);
    changed_ |= heaps_[site].fields.join(fields_[site * key_count_ + key_slots_[key.id()]].value);
  }
}

void ValueAnalysis::write_item(Sites tables, const Value& key, const Value& value) {
  if (key.may_be(type::kText)) reflected_ |= tables;
  for_each_heap(tables, [&](Heap& heap) {
    store(heap.keys, key);
    store(heap.items, value);
    if (key.may_be(type::kText)) store(heap.wild, value);
  });
}

void ValueAnalysis::shrink(Sites tables) {
  for_each_heap(tables, [&](Heap& heap) {
    changed_ |= heap.length != 0;
    heap.length = 0;
  });
}

void ValueAnalysis::spread_escapes() {
  for_each_heap(escaped_.tables, [&](const Heap& heap) {
    escape(heap.keys.value | heap.items.value | heap.fields);
  });
  write_item(escaped_.tables, escaped_, escaped_);
  for_each_callable(escaped_.functions, [&](Ref function) {
    if (!function.is(Kind::Function)) return;
    for (const Ref parameter : function.children()) {
      if (parameter.is(Kind::Variable)) assign_to(parameter, escaped_);
    }
    for (const Cell& result : results_[function_index(function)]) escape(result.value);
  });
  if (const auto key = outline_.symbols.find_text("__index")) {
    const Sites parents = field(metatables_, *key).tables;
    changed_ |= (parents & ~inherited_) != 0;
    inherited_ |= parents;
  }
}

bool ValueAnalysis::is_dense_list(Sites tables) const {
  return (tables & (scattered_ | escaped_.tables)) == 0 && inherited_ == 0 &&
         !items(tables).may_be(type::kFalsy);
}

bool ValueAnalysis::finds_hooks() const {
  if (sets_hook_ || outline_.names(Builtin::Menuitem)) return true;
  if (!outline_.names(Builtin::Setmetatable)) return false;
  for (TextId id = 0; id < outline_.symbols.text_count(); ++id) {
    const std::string& name = outline_.symbols.text(id).bytes;
    if (!name.starts_with("__")) continue;
    const Sites holders = metatables_ | escaped_.tables;
    if (name != "__index" || !field(holders, id).only(type::kTable | type::kNil)) return true;
  }
  return (metatables_ & reflected()) != 0;
}

}  // namespace tcart::analysis
