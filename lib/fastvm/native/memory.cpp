#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include "machine/memory.h"

namespace tcart::fastvm {

namespace address = machine::address;

Xbyak::Address NativeCode::ram(const Xbyak::AddressFrame& size, int where) const {
  return in_machine(size, machine_.ram[where]);
}

Xbyak::Address NativeCode::ram(const Xbyak::AddressFrame& size, int where, const Reg& index) const {
  return size[r13 + index + offset_in(machine_, machine_.ram[where])];
}

// Leaves ebp zero if there is no clipping, fill pattern, colour mode, remapping or mask of bit
// planes. It follows all that could change them, so that pixels need only the one test. Uses edx.
void NativeCode::inspect_draw_state() {
  static_assert(address::kColourMode == address::kFillPattern + 3);
  mov(ebp, ram(dword, address::kClip)), xor_(ebp, 0x80800000);
  or_(ebp, ram(dword, address::kFillPattern));
  movzx(edx, ram(word, address::kSheetPage)), xor_(edx, address::kScreen), or_(ebp, edx);
  movzx(edx, ram(byte, address::kBitPlanes)), xor_(edx, 0xff), or_(ebp, edx);
}

void NativeCode::require_usual_state() { test(ebp, ebp), jnz(general_path(), T_NEAR); }

// From x in esi and y in edx, leaves the byte's offset in edx, and the carry flag set for an odd x.
void NativeCode::locate_pixel(bool with_camera, const Label& outside) {
  shr(esi, 16), shr(edx, 16);
  if (with_camera) sub(si, ram(word, address::kCameraX)), sub(dx, ram(word, address::kCameraY));
  mov(edi, esi), or_(edi, edx), cmp(edi, kScreenSize), jae(outside, T_NEAR);
  shl(edx, 7), add(edx, esi), shr(edx, 1);
}

// As machine::pset().
void NativeCode::plot(const Instruction& at) {
  const bool coloured = at.op == Op::Pset;
  load_number(rsi, at.b);
  load_number(rdx, at.c);
  if (coloured) load_number(rcx, at.d);
  if (machine_.paints) {
    require_usual_state();
  } else if (coloured) {
    cmp(ram(byte, address::kColourMode), 0), jne(general_path(), T_NEAR);
  }
  if (coloured) shr(ecx, 16), mov(ram(byte, address::kPen), cl);
  if (machine_.paints) {
    Label done;
    if (!coloured) movzx(ecx, ram(byte, address::kPen));
    and_(ecx, 0xf), movzx(eax, ram(byte, address::kDrawPalette, rcx));
    and_(eax, 0xf), imul(eax, eax, 0x11);
    locate_pixel(true, done);
    sbb(ecx, ecx), xor_(ecx, 0x0f);
    const Xbyak::Address pair = ram(byte, address::kScreen, rdx);
    movzx(esi, pair), xor_(eax, esi), and_(eax, ecx), xor_(eax, esi), mov(pair, al);
    L(done);
  }
  if (at.output_count > 0) xor_(eax, eax);
}

// As machine::pget() and machine::sget().
void NativeCode::read_pixel(const Instruction& at) {
  const bool on_screen = at.op == Op::Pget;
  load_number(rsi, at.b);
  load_number(rdx, at.c);
  require_usual_state();
  locate_pixel(on_screen, general_path());
  movzx(eax, ram(byte, on_screen ? address::kScreen : address::kSheet, rdx));
  sbb(ecx, ecx), and_(ecx, 4), shr(eax, cl), and_(eax, 0xf), shl(eax, 16);
}

void NativeCode::peek(const Instruction& at) {
  load_number(rax, at.b);
  require_usual_state();
  shr(eax, 16);
  if (at.op == Op::Peek2 || at.op == Op::Peek4)
    cmp(eax, address::kEnd - sizeof(Fix)), ja(general_path(), T_NEAR);
  if (at.op == Op::Peek4) return mov(eax, ram(dword, 0, rax));
  movzx(eax, ram(at.op == Op::Peek2 ? word : byte, 0, rax)), shl(eax, 16);
  if (at.op == Op::PeekFn) charge(machine::kAccessCycles);
}

void NativeCode::poke(const Instruction& at) {
  load_both(at);
  require_usual_state();
  shr(eax, 16), lea(edx, ptr[rax - address::kDrawState]);
  cmp(edx, address::kDrawStateEnd - address::kDrawState), jb(general_path(), T_NEAR);
  shr(ecx, 16), mov(ram(byte, 0, rax), cl), xor_(eax, eax);
  charge(machine::kAccessCycles);
}

}  // namespace tcart::fastvm

#endif
