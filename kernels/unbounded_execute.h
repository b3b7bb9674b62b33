// A formula's instructions on unbounded numbers, through the same functions as execute.h.

FN Unbounded loadUnbounded(INOUT(Block) block, int index) {
  return fromParts(REGISTER(2 * index), REGISTER(2 * index + 1));
}

FN void storeUnbounded(INOUT(Block) block, int index, Unbounded value) {
  REGISTER(2 * index) = value.mantissa;
  REGISTER(2 * index + 1) = value.exponent;
}

// left * right * 2^exponent + addend, rounded once. Like the next, it leaves the normalising to its caller.
FN Unbounded fusedSum(Real left, Real right, Real exponent, Unbounded addend) {
  Real top = larger(exponent, addend.exponent);
  return fromParts(fma(shifted(left, exponent - top), right, shifted(addend.mantissa, addend.exponent - top)),
                   top);
}

FN Unbounded sumOf(Real mantissa, Real exponent, Unbounded addend) {
  return fusedSum(mantissa, NUMBER(1.0), exponent, addend);
}

FN Unbounded unboundedExponential(Real x) {
  // Past this, a rounding of the argument moves the result by a sixteenth, and its mantissa means little.
  Mask exact = isBelow(magnitudeOf(x), MAGNITUDE_OF(EXPONENT_BIAS + BY_PRECISION(48, 19)));
  Growth growth = growthOf(x);
  return fromParts(pick(exact, growth.excess + NUMBER(1.0), NUMBER(1.0)),
                   pick(exact, growth.exponent, roundDown(x * LOG2_E)));
}

// A result whose exponent passes `ceiling` has overflowed.
FN void executeUnbounded(INOUT(Block) block, Real ceiling, int op, int to, int first, int second, int third,
                         int fourth) {
  Unbounded a = loadUnbounded(block, first);
  Unbounded b = loadUnbounded(block, second);
  Unbounded result;
  // The sine, tanh and arctangent of a negligible number are that number.
  Real below = op == OP_TURN || op == OP_TANH || op == OP_ATAN
                   ? smaller(a.exponent + NEGLIGIBLE_BITS, NUMBER(0.0))
                   : a.exponent;
  switch (op) {
    case OP_NEGATE:
      result = fromParts(-a.mantissa, a.exponent);
      break;
    case OP_ABS:
      result = fromParts(absolute(a.mantissa), a.exponent);
      break;
    case OP_ADD:
      result = sumOf(b.mantissa, b.exponent, a);
      break;
    case OP_SUBTRACT:
      result = sumOf(-b.mantissa, b.exponent, a);
      break;
    case OP_MULTIPLY:
      result = fromParts(a.mantissa * b.mantissa, a.exponent + b.exponent);
      break;
    case OP_FMA:
      result = fusedSum(a.mantissa, b.mantissa, a.exponent + b.exponent, loadUnbounded(block, third));
      break;
    case OP_NEGATED_FMA:
      result = fusedSum(-a.mantissa, b.mantissa, a.exponent + b.exponent, loadUnbounded(block, third));
      break;
    case OP_DIVIDE:
      result = fromParts(quotient(a.mantissa, b.mantissa), a.exponent - b.exponent);
      break;
    case OP_FLOOR:
      result = fromParts(roundDown(nearest(a)), larger(a.exponent - TOP_EXPONENT, NUMBER(0.0)));
      break;
    case OP_SQRT:
      result.exponent = roundDown(a.exponent * NUMBER(0.5));
      result.mantissa = squareRoot(shifted(a.mantissa, a.exponent - (result.exponent + result.exponent)));
      break;
    case OP_LOG:
      result = fromParts(pick(isFinitePositive(a.mantissa), logOfParts(a.mantissa, a.exponent), infinity()),
                         NUMBER(0.0));
      break;
    case OP_EXP:
      result = unboundedExponential(nearest(a));
      break;
    case OP_TANH:
      result = fromParts(hyperbolicTangent(nearest(a)), below);
      break;
    case OP_ATAN:
      result = fromParts(arcTangent(nearest(a)), below);
      break;
    case OP_MOVE:
      result = a;
      break;
    case OP_EXPONENT:
      result = fromParts(a.exponent, NUMBER(0.0));
      break;
    case OP_POWER_OF_TWO:
      result = fromParts(NUMBER(1.0), nearest(a));
      break;
    case OP_SIGNED_POWER:
      result.mantissa = signedPower(a.mantissa, nearest(b), REGISTER(2 * third));
      result.exponent = pick(isZeroReal(a.mantissa), NUMBER(0.0), REGISTER(2 * third + 1));
      break;
    case OP_CHOOSE: {
      Mask less = isLess(sumOf(-b.mantissa, b.exponent, a).mantissa, NUMBER(0.0));
      result = fromParts(pick(less, REGISTER(2 * third), REGISTER(2 * fourth)),
                         pick(less, REGISTER(2 * third + 1), REGISTER(2 * fourth + 1)));
      break;
    }
    default: {
      Turn turn = turnOf(nearest(a));
      storeUnbounded(block, second, normalised(turn.cosine, NUMBER(0.0)));
      result = fromParts(turn.sine, below);
    }
  }
  storeUnbounded(block, to, limited(normalised(result.mantissa, result.exponent), ceiling));
}
