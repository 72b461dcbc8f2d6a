#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <bit>
#include <cstddef>
#include <utility>

#include "base/arithmetic.h"
#include "machine/random.h"

namespace tcart::fastvm {
namespace {

namespace address = machine::address;

constexpr uint32_t kWholePart = 0xffff0000;

}  // namespace

// edx = eax / divisor, rounded towards zero, by multiplying with the reciprocal.
void NativeCode::divide_by(uint32_t divisor) {
  const int shift = 31 + static_cast<int>(std::bit_width(divisor - 1));
  mov(ecx, static_cast<uint32_t>((uint64_t{1} << shift) / divisor + 1));
  movsxd(rdx, eax);
  imul(rdx, rcx);
  sar(rdx, shift);
  mov(ecx, eax);
  sar(ecx, 31);
  sub(edx, ecx);
}

// eax = eax op c, for the constants that allow something quicker than the general case.
void NativeCode::by_constant(Op op, Fix c) {
  switch (op) {
    case Op::Power:
      movsxd(rax, eax);
      imul(rax, rax);
      shr(rax, 16);
      mov(eax, eax);
      charge(power_cycles(c, c));
      return;
    case Op::Modulo:
      if (std::has_single_bit(c.raw())) return and_(eax, c.raw() - 1);
      divide_by(c.raw());
      imul(edx, edx, c.bits);
      sub(eax, edx);
      lea(edx, ptr[rax + c.bits]);
      return cmovs(eax, edx);
    case Op::ShiftLeft: return shl(eax, c.floor());
    case Op::ShiftRight: return sar(eax, c.floor());
    default:
      if (c != 1_fx) {
        divide_by(static_cast<uint32_t>(c.floor()));
        mov(eax, edx);
      }
      if (op == Op::FloorDivide) and_(eax, kWholePart);
  }
}

void NativeCode::charge(int cycles) {
  const machine::Machine& machine = interpreter_.machine_;
  sub(r12, cycles);
  add(in_machine(qword, machine.clock.system_cycles), cycles);
}

// As Clock::ration(), for a small constant.
void NativeCode::refund(int cycles) {
  const machine::Machine& machine = interpreter_.machine_;
  const Xbyak::Address refundable = in_machine(qword, machine.clock.refundable);
  mov(rdx, refundable);
  mov(ecx, cycles);
  cmp(rdx, rcx);
  cmovl(rcx, rdx);
  sub(rdx, rcx);
  mov(refundable, rdx);
  add(r12, rcx);
}

// eax = eax / ecx, as operator/ does it when the result is in range.
void NativeCode::divide(const Label& otherwise) {
  movsxd(rax, eax);
  shl(rax, 16);
  pxor(xmm0, xmm0), cvtsi2sd(xmm0, rax);
  pxor(xmm1, xmm1), cvtsi2sd(xmm1, ecx);
  divsd(xmm0, xmm1);
  cvttsd2si(eax, xmm0);
  cmp(eax, 1);  // Overflows only for the least integer, which stands for "out of range".
  jo(otherwise, T_NEAR);
}

// eax = machine::rnd(ecx)
void NativeCode::random(const Label& otherwise) {
  const uint8_t* state = &interpreter_.machine_.ram[address::kRandomState];
  const Xbyak::Address high = in_machine(dword, state[offsetof(RandomState, high)]);
  const Xbyak::Address low = in_machine(dword, state[offsetof(RandomState, low)]);
  Label masked;
  Label done;
  test(ecx, ecx), jz(otherwise, T_NEAR);
  charge(signature_of(Builtin::Rnd).cost.least);
  mov(eax, high), mov(edx, low);
  rol(eax, 16), add(eax, edx), add(edx, eax);
  mov(high, eax), mov(low, edx);
  lea(esi, ptr[rcx - 1]), test(esi, ecx), jz(masked);
  xor_(edx, edx), div(ecx), mov(eax, edx), jmp(done);
  L(masked);
  and_(eax, esi);
  L(done);
}

// As machine::pset(), while the pen is plain and the screen is in its usual place.
void NativeCode::plot(const Instruction& at, const Label& otherwise) {
  const auto ram = [&](const Xbyak::AddressFrame& size, int where) {
    return in_machine(size, interpreter_.machine_.ram[where]);
  };
  const auto offset = [&](int where) {
    return offset_in(interpreter_.machine_, interpreter_.machine_.ram[where]);
  };
  Label effects;
  Label done;
  load_number(rsi, at.b, otherwise);
  load_number(rdx, at.c, otherwise);
  load_number(rcx, at.d, otherwise);
  // The fill pattern, its flags and the colour mode lie side by side.
  static_assert(address::kColourMode == address::kFillPattern + 3);
  cmp(ram(dword, address::kFillPattern), 0), jne(effects, T_NEAR);
  cmp(ram(byte, address::kBitPlanes), 0xff), jne(effects, T_NEAR);
  cmp(ram(byte, address::kScreenPage), address::kScreen >> 8), jne(effects, T_NEAR);
  shr(ecx, 16), mov(ram(byte, address::kPen), cl);
  for (const auto& [position, axis] : {std::pair{esi, 0}, std::pair{edx, 1}}) {
    shr(position, 16);
    movzx(eax, ram(word, address::kCameraX + 2 * axis)), sub(position, eax);
    movzx(position, position.cvt16());
    cmp(position, kScreenSize), jae(done, T_NEAR);
    cmp(position.cvt8(), ram(byte, address::kClip + axis)), jb(done, T_NEAR);
    cmp(position.cvt8(), ram(byte, address::kClip + 2 + axis)), jae(done, T_NEAR);
  }
  and_(ecx, 0xf), movzx(eax, byte[r13 + rcx + offset(address::kDrawPalette)]);
  and_(eax, 0xf), imul(eax, eax, 0x11);
  mov(ecx, 0x0f), mov(edi, 0xf0), shr(esi, 1), cmovc(ecx, edi);
  imul(edx, edx, machine::kRowBytes), add(edx, esi);
  const Xbyak::Address pair = byte[r13 + rdx + offset(address::kScreen)];
  movzx(esi, pair), xor_(eax, esi), and_(eax, ecx), xor_(eax, esi), mov(pair, al);
  jmp(done);
  L(effects);
  call_numeric(at.op);
  L(done);
  xor_(eax, eax);
}

bool NativeCode::inline_numeric(const Instruction& at, const Label& otherwise) {
  const auto one = [&] { load_number(rax, at.b, otherwise); };
  const auto both = [&] {
    load_number(rcx, at.c, otherwise);
    one();
  };
  const Fix c =
      constant(at.c).value_or(Value{}).is_number() ? interpreter_.slots_[at.c].number() : 0_fx;
  const auto if_constant = [&](bool suits) {
    if (!suits) return false;
    one();
    by_constant(at.op, c);
    return true;
  };
  switch (at.op) {
    case Op::Add: both(), add(eax, ecx); break;
    case Op::Subtract: both(), sub(eax, ecx); break;
    case Op::BitAnd: both(), and_(eax, ecx); break;
    case Op::BitOr: both(), or_(eax, ecx); break;
    case Op::BitXor: both(), xor_(eax, ecx); break;
    case Op::Negate: one(), neg(eax); break;
    case Op::Min: both(), cmp(eax, ecx), cmovg(eax, ecx); break;
    case Op::Max: both(), cmp(eax, ecx), cmovl(eax, ecx); break;
    case Op::Flr: one(), and_(eax, kWholePart), refund(signature_of(Builtin::Flr).refund(1)); break;
    case Op::Multiply:
      if (c.is_whole() && c != 0_fx) {
        one(), imul(eax, eax, c.floor());
      } else {
        both(), movsxd(rax, eax), movsxd(rcx, ecx), imul(rax, rcx), shr(rax, 16), mov(eax, eax);
      }
      break;
    case Op::Sin:
    case Op::Cos:
      one();
      add(eax, at.op == Op::Sin ? 2 : 2 + 0xc000);  // As in sin() and cos().
      and_(eax, (kSineSteps - 1) * sizeof kSines[0]);
      mov(rdx, address_of(kSines.data()));
      mov(eax, dword[rdx + rax]);
      break;
    case Op::T:
    case Op::Time: mov(eax, in_machine(dword, interpreter_.machine_.clock.time)); break;
    case Op::Abs: one(), mov(ecx, eax), neg(eax), jo(otherwise, T_NEAR), cmovs(eax, ecx); break;
    case Op::Rnd0: mov(ecx, (1_fx).raw()), random(otherwise); break;
    case Op::Rnd: load_number(rcx, at.b, otherwise), random(otherwise); break;
    case Op::Pset: plot(at, otherwise); break;
    case Op::Divide:
    case Op::FloorDivide:
      if (if_constant(c.is_whole() && c > 0_fx)) break;
      both(), divide(otherwise);
      if (at.op == Op::FloorDivide) and_(eax, kWholePart);
      break;
    case Op::Modulo: return if_constant(c > 0_fx);
    case Op::Power: return if_constant(c == 2_fx);
    case Op::ShiftLeft:
    case Op::ShiftRight: return if_constant(c >= 1_fx && c < 32_fx);
    default: return false;
  }
  return true;
}

}  // namespace tcart::fastvm

#endif
