// Encodes a listing for AVX2 or AVX-512.
#include "backends/cpu/machine_code/routine.hpp"

#if defined(__x86_64__)

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include <algorithm>
#include <cstddef>
#include <map>

namespace lyapunov::cpu {
namespace {

/// The instruction for f64, or the one for f32.
#define BY_WIDTH(wideName, narrowName, ...) unit_.wide ? wideName(__VA_ARGS__) : narrowName(__VA_ARGS__)
#define PACKED(name, ...) BY_WIDTH(name##pd, name##ps, __VA_ARGS__)

class Assembler : public Xbyak::CodeGenerator {
 public:
  // The memory is never both writable and executable.
  Assembler(const Listing& listing, const VectorUnit& unit)
      : CodeGenerator(mostBytes(listing, unit), Xbyak::DontSetProtectRWE), unit_(unit) {
    Xbyak::Label groups;
    Xbyak::Label steps;
    Xbyak::Label pool;
    const int groupBytes = listing.group * unit.vectorBytes;
    const bool readsTerms = std::ranges::any_of(listing.step, [](const Placed& placed) {
      return std::ranges::count(placed.from, Place::Kind::Term, &Place::kind) > 0;
    });

    mov(state_, ptr[operands_ + offsetof(Operands, state)]);
    mov(uniforms_, ptr[operands_ + offsetof(Operands, uniforms)]);
    mov(spills_, ptr[operands_ + offsetof(Operands, spills)]);
    lea(constants_, ptr[rip + pool]);
    xor_(groupOffset_, groupOffset_);
    L(groups);
    encode(listing.before);
    mov(left_, ptr[operands_ + offsetof(Operands, steps)]);
    mov(offsets_, ptr[operands_ + offsetof(Operands, offsets)]);
    align(16);
    L(steps);
    if (readsTerms) {
      mov(terms_.cvt32(), ptr[offsets_]);
      add(offsets_, sizeof(std::uint32_t));
      add(terms_, ptr[operands_ + offsetof(Operands, terms)]);
      add(terms_, groupOffset_);
    }
    encode(listing.step);
    dec(left_);
    jnz(steps, T_NEAR);
    encode(listing.after);
    add(state_, groupBytes);
    add(groupOffset_, groupBytes);
    cmp(groupOffset_, unit.blockVectors * unit.vectorBytes);
    jb(groups, T_NEAR);
    ret();

    align(64);
    L(pool);
    const std::size_t laneBytes = unit.wide ? 8 : 4;
    for (const std::uint64_t bits : pool_) {
      for (std::size_t lane = 0; lane < unit.vectorBytes / laneBytes; ++lane) db(bits, laneBytes);
    }
  }

 private:
  using enum formula::Primitive;
  using Kind = Place::Kind;

  /// An instruction has at most 15 bytes, and brings at most one constant. Xbyak may take its memory from the
  /// heap, where part of a page would make its neighbours read-only too.
  static std::size_t mostBytes(const Listing& listing, const VectorUnit& unit) {
    constexpr std::size_t page = 4096;
    const std::size_t instructions = listing.before.size() + listing.step.size() + listing.after.size();
    return ((256 + instructions * (15 + unit.vectorBytes)) / page + 1) * page;
  }

  Xbyak::Xmm vector(const Place& place) const {
    return {unit_.isAvx512() ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM, static_cast<int>(place.number)};
  }

  static Xbyak::Opmask mask(const Place& place) { return Xbyak::Opmask(static_cast<int>(place.number)); }

  Xbyak::Address address(const Place& place) {
    const std::size_t bytes = unit_.vectorBytes;
    if (place.kind == Kind::Spill) return ptr[spills_ + place.number * bytes];
    if (place.kind == Kind::Constant) {
      const auto [found, added] = poolPlaces_.try_emplace(place.number, pool_.size());
      if (added) pool_.push_back(place.number);
      return ptr[constants_ + found->second * bytes];
    }
    const Xbyak::Reg64& base =
        place.kind == Kind::State ? state_ : (place.kind == Kind::Term ? terms_ : uniforms_);
    return ptr[base + (place.number * unit_.blockVectors + place.vector) * bytes];
  }

  template <class Use>
  void withOperand(const Place& place, const Use& use) {
    place.isRegister() ? use(vector(place)) : use(address(place));
  }

  void encodeCopy(const Place& to, const Place& from) {
    if (to.kind == Kind::Mask) return kmovw(mask(to), address(from));
    if (from.kind == Kind::Mask) return kmovw(address(to), mask(from));
    if (!to.isRegister()) return vmovups(address(to), vector(from));
    withOperand(from, [&](const Xbyak::Operand& source) { vmovups(vector(to), source); });
  }

  /// The digits in the name say which operands are the factors and which the addend.
  void encodeFma(const Placed& placed) {
    Place left = placed.from[0];
    Place right = placed.from[1];
    const Place addend = placed.from[2];
    const bool adds = addend == placed.to;
    if (adds ? !left.isRegister() : left != placed.to) std::swap(left, right);
    const bool negated = placed.kind == NegatedFma;
    const Xbyak::Xmm to = vector(placed.to);
    withOperand(adds || addend.isRegister() ? right : addend, [&](const Xbyak::Operand& last) {
      if (adds) {
        negated ? (PACKED(vfnmadd231, to, vector(left), last)) : (PACKED(vfmadd231, to, vector(left), last));
      } else if (addend.isRegister()) {
        negated ? (PACKED(vfnmadd132, to, vector(addend), last))
                : (PACKED(vfmadd132, to, vector(addend), last));
      } else {
        negated ? (PACKED(vfnmadd213, to, vector(right), last))
                : (PACKED(vfmadd213, to, vector(right), last));
      }
    });
  }

  template <class Result>
  void encodeComparison(formula::Primitive kind, const Result& to, const Xbyak::Xmm& left,
                        const Xbyak::Operand& right) {
    constexpr std::uint8_t equal = 0x00;
    constexpr std::uint8_t less = 0x11;
    kind == formula::Primitive::IsAbove
        ? (BY_WIDTH(vpcmpgtq, vpcmpgtd, to, left, right))
        : (PACKED(vcmp, to, left, right, kind == formula::Primitive::IsLess ? less : equal));
  }

  void encodeWith(const Placed& placed, const Xbyak::Operand& last) {
    constexpr std::uint8_t downwardsQuietly = 0x09;
    constexpr std::uint8_t leastAbsolute = 0x0a;
    const Xbyak::Xmm to = vector(placed.to);
    const Xbyak::Xmm first = vector(placed.from[0].isRegister() ? placed.from[0] : placed.to);
    const auto shift = static_cast<std::uint8_t>(placed.shift);
    // clang-format off
    switch (placed.kind) {
      case Add:        return PACKED(vadd, to, first, last);
      case Subtract:   return PACKED(vsub, to, first, last);
      case Multiply:   return PACKED(vmul, to, first, last);
      case Min:        return PACKED(vmin, to, first, last);
      case Max:        return PACKED(vmax, to, first, last);
      case And:        return PACKED(vand, to, first, last);
      case Or:         return PACKED(vor, to, first, last);
      case Xor:        return PACKED(vxor, to, first, last);
      case Lesser:     return vpminsd(to, first, last);
      case LesserSize: return PACKED(vrange, to, first, last, leastAbsolute);
      case ShiftLeft:  return BY_WIDTH(vpsllq, vpslld, to, last, shift);
      case ShiftRight: return BY_WIDTH(vpsrlq, vpsrld, to, last, shift);
      case Floor:      return unit_.isAvx512() ? (PACKED(vrndscale, to, last, downwardsQuietly))
                                               : (PACKED(vround, to, last, downwardsQuietly));
      case Pick:       return unit_.isAvx512() ? (PACKED(vblendm, to | mask(placed.from[0]), vector(placed.from[2]), last))
                                               : (PACKED(vblendv, to, vector(placed.from[2]), last, first));
      default:         return unit_.isAvx512() ? encodeComparison(placed.kind, mask(placed.to), first, last)
                                               : encodeComparison(placed.kind, to, first, last);
    }
    // clang-format on
  }

  void encode(const std::vector<Placed>& instructions) {
    for (const Placed& placed : instructions) {
      if (placed.kind == Copy) {
        encodeCopy(placed.to, placed.from[0]);
      } else if (placed.kind == Fma || placed.kind == NegatedFma) {
        encodeFma(placed);
      } else {
        const Place& last = placed.from[placed.from[1].kind == Kind::None ? 0 : 1];
        withOperand(last, [&](const Xbyak::Operand& operand) { encodeWith(placed, operand); });
      }
    }
  }

  VectorUnit unit_;
  std::vector<std::uint64_t> pool_;
  std::map<std::uint64_t, std::size_t> poolPlaces_;
  // The System V convention passes the first, and lets a function change all of these.
  const Xbyak::Reg64 operands_ = rdi;
  const Xbyak::Reg64 state_ = rsi;
  const Xbyak::Reg64 uniforms_ = rdx;
  const Xbyak::Reg64 terms_ = rax;
  const Xbyak::Reg64 constants_ = rcx;
  const Xbyak::Reg64 spills_ = r8;
  const Xbyak::Reg64 offsets_ = r9;
  const Xbyak::Reg64 left_ = r10;
  const Xbyak::Reg64 groupOffset_ = r11;
};

#undef PACKED
#undef BY_WIDTH

}  // namespace

Routine assemble(const Listing& listing, const VectorUnit& unit) {
  const auto assembler = std::make_shared<Assembler>(listing, unit);
  if (!assembler->setProtectModeRE(false)) return {};
  return {assembler->getCode<RoutineEntry>(), static_cast<std::size_t>(listing.spills) * unit.vectorBytes,
          assembler};
}

}  // namespace lyapunov::cpu

#else

lyapunov::cpu::Routine lyapunov::cpu::assemble(const Listing& /*listing*/, const VectorUnit& /*unit*/) {
  return {};
}

#endif
