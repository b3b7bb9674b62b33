// Patterns that never repeat. Each gives the letter of any step from its number alone, as a place in the
// table.

#define FORCING_CYCLIC 0
#define FORCING_FIBONACCI 1
#define FORCING_THUE_MORSE 2
#define FORCING_RANDOM 3

// The fraction of count / phi^2, in 32 bits, from a constant of 64.
FN UNSIGNED goldenFraction(UNSIGNED count) { return count * 0x61c88646U + highProduct(count, 0x80b583ebU); }

// Every bit of the result depends on every bit of the value.
FN UNSIGNED scrambled(UNSIGNED value) {
  value = (value ^ (value >> 16U)) * 0x85ebca6bU;
  value = (value ^ (value >> 13U)) * 0xc2b2ae35U;
  return value ^ (value >> 16U);
}

FN int forcedLetter(int forcing, int seed, int letters, int at) {
  UNSIGNED count = TO_UNSIGNED(at);
  if (forcing == FORCING_FIBONACCI) return goldenFraction(count + 2U) < goldenFraction(count + 1U) ? 1 : 0;
  if (forcing == FORCING_THUE_MORSE) {
    for (UNSIGNED shift = 16U; shift > 0U; shift >>= 1U) count ^= count >> shift;
    return TO_INT(count & 1U);
  }
  UNSIGNED random = scrambled(scrambled(count) + scrambled(TO_UNSIGNED(seed) + 0x9e3779b9U));
  return TO_INT(highProduct(random, TO_UNSIGNED(letters)));
}
