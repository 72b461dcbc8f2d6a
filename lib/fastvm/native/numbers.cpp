#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <bit>
#include <cstddef>
#include <utility>

#include "base/arithmetic.h"
#include "machine/random.h"

namespace tcart::fastvm {
namespace {

constexpr uint32_t kWholePart = 0xffff0000;

}  // namespace

void NativeCode::numeric(const Instruction& at) {
  if (!inline_numeric(at)) compute(at, false);
  if (general_) L(general_->back);
  in_rax_ = kNoSlot;
  if (at.output_count == 0) return;
  if (is_overwritten(at)) {
    in_rax_ = at.a;
  } else {
    store(at.a);
  }
}

// Whether the next instruction takes the result from rax and replaces it, with no rare path that
// would look for it in its slot.
bool NativeCode::is_overwritten(const Instruction& at) const {
  const Instruction& next = (&at)[1];
  const int pc = interpreter_.pc_of(&next);
  const bool is_simple =
      next.op == Op::Add || next.op == Op::Subtract || next.op == Op::Multiply ||
      next.op == Op::BitAnd ||
      ((next.op == Op::Divide || next.op == Op::FloorDivide || next.op == Op::Modulo) &&
       constant_number(next.c) > 1_fx);
  const bool is_wave = next.op == Op::Sin || next.op == Op::Cos;
  return !at.ends_segment && !next.is_target && next.a == at.a && next.input_count == 2 &&
         (is_simple ? known_numbers_[pc] == 0b11 : is_wave && known_numbers_[pc] == 0b10);
}

// For numbers that the inline code does not cover. All the operands must have been checked.
const Xbyak::Label& NativeCode::general_path() {
  if (!general_) general_ = &cold([this, at = at_] { compute(*at, true); });
  return general_->start;
}

// Loads b into eax, and gives `emit` the quickest operand for c.
template <class Emit>
void NativeCode::combine(Slot b, Slot c, bool commutes, Emit emit) {
  if (commutes && (c == in_rax_ || constant_number(b))) std::swap(b, c);
  if (const std::optional<Fix> known = constant_number(c)) {
    load_number(rax, b), emit(known->raw());
  } else if (c != in_rax_ && is_number(c)) {
    load_number(rax, b), emit(number_in(c));
  } else {
    load_number(rcx, c), load_number(rax, b), emit(ecx);
  }
}

void NativeCode::load_both(const Instruction& at) {
  load_number(rcx, at.c);
  load_number(rax, at.b);
}

void NativeCode::multiply(const Instruction& at) {
  const auto [b, c] = constant_number(at.b) ? std::pair(at.c, at.b) : std::pair(at.b, at.c);
  const std::optional<Fix> factor = constant_number(c);
  if (factor && factor->is_whole()) return load_number(rax, b), imul(eax, eax, factor->floor());
  if (factor) {
    load_number(rax, b), movsxd(rcx, eax), imul(rcx, rcx, factor->bits);
  } else {
    combine(b, c, true, [this](const auto& other) {
      if constexpr (!std::is_integral_v<std::decay_t<decltype(other)>>) movsxd(rcx, other);
    });
    movsxd(rax, eax), imul(rcx, rax);
  }
  shr(rcx, 16), mov(eax, ecx);
}

// edx = eax / divisor, rounded towards zero.
void NativeCode::divide_by(uint32_t divisor) {
  if (std::has_single_bit(divisor)) {
    lea(edx, ptr[rax + (divisor - 1)]), test(eax, eax), cmovns(edx, eax);
    return sar(edx, std::countr_zero(divisor));
  }
  const int shift = 31 + static_cast<int>(std::bit_width(divisor - 1));
  mov(ecx, static_cast<uint32_t>((uint64_t{1} << shift) / divisor + 1));
  movsxd(rdx, eax), imul(rdx, rcx), sar(rdx, shift);
  mov(ecx, eax), sar(ecx, 31), sub(edx, ecx);
}

// As operator/, while the result is in range.
void NativeCode::divide(const Instruction& at) {
  const Fix divisor = constant_number(at.c).value_or(0_fx);
  if (divisor.is_whole() && divisor > 0_fx) {
    load_number(rax, at.b);
    if (divisor != 1_fx) divide_by(static_cast<uint32_t>(divisor.floor())), mov(eax, edx);
  } else {
    load_both(at);
    if (abs(divisor) <= 1_fx) {
      // idiv traps if the quotient is out of range. These sizes are one too small if negative.
      cdq(), xor_(edx, eax), shr(edx, 15), inc(edx);
      mov(esi, ecx), sar(esi, 31), xor_(esi, ecx);
      cmp(edx, esi), jae(general_path(), T_NEAR);
    }
    mov(edx, eax), sar(edx, 16), shl(eax, 16), idiv(ecx);
  }
  if (at.op == Op::FloorDivide) and_(eax, kWholePart);
}

void NativeCode::modulo(const Instruction& at) {
  const Fix divisor = constant_number(at.c).value_or(0_fx);
  if (divisor <= 0_fx) {
    load_both(at);
    test(ecx, ecx), jle(general_path(), T_NEAR);
    cdq(), idiv(ecx);
    return lea(eax, ptr[rdx + rcx]), test(edx, edx), cmovns(eax, edx);
  }
  load_number(rax, at.b);
  if (std::has_single_bit(divisor.raw())) return and_(eax, divisor.raw() - 1);
  divide_by(divisor.raw());
  imul(edx, edx, divisor.bits), sub(eax, edx);
  lea(edx, ptr[rax + divisor.bits]), cmovs(eax, edx);
}

// Only for a constant count that needs no special care.
bool NativeCode::shift(const Instruction& at) {
  const int count = constant_number(at.c).value_or(0_fx).floor();
  if (count < 1 || count > 31) return false;
  load_number(rax, at.b);
  switch (at.op) {
    case Op::Shl:
    case Op::ShiftLeft: shl(eax, count); break;
    case Op::Shr:
    case Op::ShiftRight: sar(eax, count); break;
    case Op::LogicalShiftRight: shr(eax, count); break;
    case Op::RotateLeft: rol(eax, count); break;
    default: ror(eax, count);
  }
  return true;
}

// As machine::rnd().
void NativeCode::random(const Instruction& at) {
  constexpr int kState = machine::address::kRandomState;
  const Xbyak::Address high = ram(dword, kState + offsetof(RandomState, high));
  const Xbyak::Address low = ram(dword, kState + offsetof(RandomState, low));
  const uint32_t limit = constant_number(at.b).value_or(0_fx).raw();
  if (limit == 0) load_number(rcx, at.b), test(ecx, ecx), jz(general_path(), T_NEAR);
  charge(signature_of(Builtin::Rnd).cost.least);
  mov(eax, high), mov(edx, low);
  rol(eax, 16), add(eax, edx), add(edx, eax);
  mov(high, eax), mov(low, edx);
  if (limit == 0) {
    Label masked;
    lea(esi, ptr[rcx - 1]), test(esi, ecx), jz(masked);
    xor_(edx, edx), div(ecx), mov(eax, edx), or_(esi, ~0U);
    L(masked);
    return and_(eax, esi);
  }
  if (std::has_single_bit(limit)) return and_(eax, limit - 1);
  // The fraction of the quotient, times the divisor, is the remainder.
  mov(rcx, UINT64_MAX / limit + 1), imul(rax, rcx), mov(ecx, limit), mul(rcx), mov(eax, edx);
}

void NativeCode::charge(int cycles) {
  sub(r12, cycles);
  add(in_machine(qword, machine_.clock.system_cycles), cycles);
}

// As Clock::refund(), for a small constant.
void NativeCode::refund(int cycles) {
  ColdPath& short_of_it = cold([this] {
    const Xbyak::Address overdrawn = in_machine(qword, machine_.clock.refundable);
    add(r12, overdrawn), mov(overdrawn, 0);
  });
  add(r12, cycles);
  sub(in_machine(qword, machine_.clock.refundable), cycles), js(short_of_it.start, T_NEAR);
  L(short_of_it.back);
}

bool NativeCode::inline_numeric(const Instruction& at) {
  const auto one = [&] { load_number(rax, at.b); };
  const auto both = [&](auto emit) { combine(at.b, at.c, at.op != Op::Subtract, emit); };
  switch (at.op) {
    case Op::Add: both([this](const auto& c) { add(eax, c); }); break;
    case Op::Subtract: both([this](const auto& c) { sub(eax, c); }); break;
    case Op::Band:
    case Op::BitAnd: both([this](const auto& c) { and_(eax, c); }); break;
    case Op::Bor:
    case Op::BitOr: both([this](const auto& c) { or_(eax, c); }); break;
    case Op::Bxor:
    case Op::BitXor: both([this](const auto& c) { xor_(eax, c); }); break;
    case Op::Multiply: multiply(at); break;
    case Op::Divide:
    case Op::FloorDivide: divide(at); break;
    case Op::Modulo: modulo(at); break;
    case Op::Negate: one(), neg(eax); break;
    case Op::BitNot: one(), not_(eax); break;
    case Op::Min: load_both(at), cmp(eax, ecx), cmovg(eax, ecx); break;
    case Op::Max: load_both(at), cmp(eax, ecx), cmovl(eax, ecx); break;
    case Op::Mid:
      load_number(rdx, at.d), load_both(at);
      mov(esi, eax), cmp(eax, ecx), cmovg(eax, ecx), cmovg(ecx, esi);
      cmp(ecx, edx), cmovg(ecx, edx), cmp(eax, ecx), cmovl(eax, ecx);
      break;
    case Op::Flr: one(), and_(eax, kWholePart); break;
    case Op::Ceil: one(), add(eax, ~kWholePart), and_(eax, kWholePart); break;
    case Op::Sgn: one(), sar(eax, 31), or_(eax, 1), shl(eax, 16); break;
    case Op::Abs:
      one(), mov(ecx, eax), neg(eax), jo(general_path(), T_NEAR), cmovs(eax, ecx);
      break;
    case Op::Sqrt:
      one(), test(eax, eax), js(general_path(), T_NEAR);
      shl(rax, 16), pxor(xmm0, xmm0), cvtsi2sd(xmm0, rax), sqrtsd(xmm0, xmm0), cvttsd2si(eax, xmm0);
      charge(sqrt_cycles(1_fx));
      break;
    case Op::Power:
      if (constant_number(at.c) != 2_fx) return false;
      one(), movsxd(rax, eax), imul(rax, rax), shr(rax, 16), mov(eax, eax);
      charge(power_cycles(2_fx, 2_fx));
      break;
    case Op::Sin:
    case Op::Cos:
      one();
      add(eax, at.op == Op::Sin ? 2 : 2 + 0xc000);  // As in sin() and cos().
      and_(eax, (kSineSteps - 1) * sizeof kSines[0]);
      mov(rdx, address_of(kSines.data())), mov(eax, dword[rdx + rax]);
      break;
    case Op::T:
    case Op::Time: mov(eax, in_machine(dword, machine_.clock.time)); break;
    case Op::Rnd: random(at); break;
    case Op::Pset:
    case Op::Pset2: plot(at); break;
    case Op::Pget:
    case Op::Sget: read_pixel(at); break;
    case Op::Peek:
    case Op::Peek2:
    case Op::Peek4:
    case Op::PeekFn: peek(at); break;
    case Op::Poke: poke(at); break;
    case Op::Atan2: return false;
    default:
      if (!shift(at)) return false;
  }
  if (at.source->opcode == lower::Opcode::Call) {
    const auto builtin = static_cast<Builtin>(interpreter_.slots_[at.list[0]].payload());
    if (const int cycles = signature_of(builtin).refund(at.input_count - 1)) refund(cycles);
  }
  return true;
}

}  // namespace tcart::fastvm

#endif
