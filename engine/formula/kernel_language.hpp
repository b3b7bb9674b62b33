#pragma once

#include <cstdint>

// The macros that make the shared kernels C++. Each file of them is included inside a class.
#define FN [[gnu::always_inline]] static inline
#define PROTOTYPE(signature) static_assert(true)
#define STRUCT(Name) struct Name
#define INOUT(Type) Type*
#define REF(member) (&(member))
#define LOCAL(Type, name) Type name[1]
#define LITERAL(number) static_cast<Scalar>(number)
#define TO_SCALAR(value) static_cast<Scalar>(value)
#define UNSIGNED std::uint32_t
#define TO_INT(value) static_cast<int>(value)
#define TO_UNSIGNED(value) static_cast<std::uint32_t>(value)
#define UNROLL
#define ROLLED
#define REGISTER(index) block->registers[index]

namespace lyapunov {

inline std::uint32_t highProduct(std::uint32_t left, std::uint32_t right) {
  return static_cast<std::uint32_t>(std::uint64_t{left} * right >> 32U);
}

}  // namespace lyapunov
