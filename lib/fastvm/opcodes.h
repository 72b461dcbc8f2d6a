#pragma once

// The enum and the dispatch table both expand from these lists. a, b, c and d stand for the slots
// that an instruction names. Each has a quick case, and leaves the rest to Interpreter::perform().

// a = b op c, named as in syntax::Op.
// clang-format off
#define TCART_ARITHMETIC_OPS(X)                                                                   \
  X(Add) X(Subtract) X(Multiply) X(Divide) X(FloorDivide) X(Modulo) X(BitAnd) X(BitOr) X(BitXor)  \
  X(ShiftLeft) X(ShiftRight) X(LogicalShiftRight) X(RotateLeft) X(RotateRight)

// a = op b, likewise.
#define TCART_UNARY_OPS(X) X(Negate) X(BitNot) X(Peek) X(Peek2) X(Peek4)

// System time, where `fuel` stands in for that of the machine's clock.
#define TCART_CHARGE(cycles) (fuel -= (cycles), machine.clock.system_cycles += (cycles))
#define TCART_CHARGE_FOR(builtin) TCART_CHARGE(signature_of(Builtin::builtin).cost.least)
#define TCART_REFUND(builtin, arguments) \
  (fuel += machine.clock.ration(signature_of(Builtin::builtin).refund(arguments)))

// a = a builtin of the numbers b, c and d: X(name, builtin, arguments, what it gives).
#define TCART_BUILTIN_OPS(X)                                                                      \
  X(Abs,    Abs,    1, abs(b))                                                                    \
  X(Atan2,  Atan2,  2, atan2(b, c))                                                               \
  X(Band,   Band,   2, (TCART_REFUND(Band, 2), bit_and(b, c)))                                    \
  X(Bor,    Bor,    2, (TCART_REFUND(Bor, 2), bit_or(b, c)))                                      \
  X(Bxor,   Bxor,   2, (TCART_REFUND(Bxor, 2), bit_xor(b, c)))                                    \
  X(Ceil,   Ceil,   1, (TCART_REFUND(Ceil, 1), ceil(b)))                                          \
  X(Cos,    Cos,    1, cos(b))                                                                    \
  X(Flr,    Flr,    1, (TCART_REFUND(Flr, 1), flr(b)))                                            \
  X(Max,    Max,    2, std::max(b, c))                                                            \
  X(Mid,    Mid,    3, mid(b, c, d))                                                              \
  X(Min,    Min,    2, std::min(b, c))                                                            \
  X(Shl,    Shl,    2, (TCART_REFUND(Shl, 2), shift_left(b, c)))                                  \
  X(Shr,    Shr,    2, (TCART_REFUND(Shr, 2), shift_right(b, c)))                                 \
  X(Sget,   Sget,   2, Fix::from_int(machine::sget(machine, b.floor(), c.floor())))               \
  X(Sgn,    Sgn,    1, sgn(b))                                                                    \
  X(Sin,    Sin,    1, sin(b))                                                                    \
  X(Sqrt,   Sqrt,   1, (TCART_CHARGE(sqrt_cycles(b)), sqrt(b)))                                   \
  X(T,      T,      0, machine.clock.time)                                                        \
  X(Time,   Time,   0, machine.clock.time)                                                        \
  X(Rnd,    Rnd,    1, (TCART_CHARGE_FOR(Rnd), machine::rnd(machine, b)))                         \
  X(Pget,   Pget,   2, Fix::from_int(machine::pget(machine, b.floor(), c.floor())))               \
  X(Pset2,  Pset,   2, (machine::pset(machine, b.floor(), c.floor()), 0_fx))                      \
  X(Pset,   Pset,   3, (machine::pset(machine, b.floor(), c.floor(), d), 0_fx))                   \
  X(PeekFn, Peek,   1, (TCART_CHARGE(machine::kAccessCycles), TCART_REFUND(Peek, 1),              \
                        Fix::from_int(machine::peek(machine, b.floor()))))                        \
  X(Poke,   Poke,   2, (TCART_CHARGE(machine::kAccessCycles), TCART_REFUND(Poke, 2),              \
                        machine::poke(machine, b.floor(), c.floor()), 0_fx))

#define TCART_OTHER_OPS(X)                                                                        \
  X(Move)             /* a = b */                                                                 \
  X(Not)              /* a = not b */                                                             \
  X(Power)            /* a = b ^ c */                                                             \
  X(Length)           /* a = #b */                                                                \
  X(GetIndex)         /* a = b[c] */                                                              \
  X(SetIndex)         /* b[c] = d */                                                              \
  X(GetField)         /* a = b[c], where c is a string */                                         \
  X(SetField)         /* b[c] = d, likewise */                                                    \
  X(GetCell)          /* a = what the cell b holds */                                             \
  X(SetCell)          /* the cell b now holds c */                                                \
  X(Jump)                                                                                         \
  X(IfTrue)           /* jump if b */                                                             \
  X(IfFalse)          /* jump unless b */                                                         \
  X(IfEqual)          /* jump if b == c */                                                        \
  X(IfUnequal)        /* jump unless b == c */                                                    \
  X(IfAlike)          /* IfEqual, where tables may have an __eq */                                \
  X(IfUnalike)        /* IfUnequal, likewise */                                                   \
  X(IfLess)           /* jump if b < c */                                                         \
  X(IfNotLess)        /* jump unless b < c */                                                     \
  X(IfAtMost)         /* jump if b <= c */                                                        \
  X(IfNotAtMost)      /* jump unless b <= c */                                                    \
  X(ForPrepare)       /* a, a+1, a+2 = the counter, step and turns left, from b, c, d */          \
  X(ForLoop)          /* a += a+1 and jump, while a+2 lasts */                                    \
  X(Refund)           /* take b cycles back */                                                    \
  X(SetMetatable)     /* a = setmetatable(b, c) */                                                \
  X(CallUnboxed)      /* a = a builtin of the numbers in its list */                              \
  X(Iterate)          /* Call, where b is likely to be one of PICO-8's iterators */               \
  X(Call)             /* a = b(its list) */                                                       \
  X(TailCall)         /* return b(its list) */                                                    \
  X(Return)           /* return its list */                                                       \
  X(Perform)          /* whatever the lowered instruction says */                                 \
  X(Transfer)         /* the same, for one that ends a segment */
// clang-format on
