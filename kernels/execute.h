// Carries out one of a formula's instructions. `to` and the operands are numbers of registers.
FN void execute(INOUT(Block) block, int op, int to, int a, int b, int c, int d) {
  // clang-format off
  switch (op) {
    case OP_NEGATE:       REGISTER(to) = -REGISTER(a); break;
    case OP_ADD:          REGISTER(to) = REGISTER(a) + REGISTER(b); break;
    case OP_SUBTRACT:     REGISTER(to) = REGISTER(a) - REGISTER(b); break;
    case OP_MULTIPLY:     REGISTER(to) = REGISTER(a) * REGISTER(b); break;
    case OP_FMA:          REGISTER(to) = fma(REGISTER(a), REGISTER(b), REGISTER(c)); break;
    case OP_NEGATED_FMA:  REGISTER(to) = fma(-REGISTER(a), REGISTER(b), REGISTER(c)); break;
    case OP_DIVIDE:       REGISTER(to) = quotient(REGISTER(a), REGISTER(b)); break;
    case OP_ABS:          REGISTER(to) = absolute(REGISTER(a)); break;
    case OP_FLOOR:        REGISTER(to) = roundDown(REGISTER(a)); break;
    case OP_SQRT:         REGISTER(to) = squareRoot(REGISTER(a)); break;
    case OP_LOG:          REGISTER(to) = naturalLog(REGISTER(a)); break;
    case OP_EXP:          REGISTER(to) = exponential(REGISTER(a)); break;
    case OP_TANH:         REGISTER(to) = hyperbolicTangent(REGISTER(a)); break;
    case OP_SIGNED_POWER: REGISTER(to) = signedPower(REGISTER(a), REGISTER(b), REGISTER(c)); break;
    case OP_CHOOSE:       REGISTER(to) = pick(isLess(REGISTER(a), REGISTER(b)), REGISTER(c), REGISTER(d)); break;
    case OP_ATAN:         REGISTER(to) = arcTangent(REGISTER(a)); break;
    case OP_MOVE:         REGISTER(to) = REGISTER(a); break;
    case OP_EXPONENT:     REGISTER(to) = exponentOf(REGISTER(a)); break;
    case OP_POWER_OF_TWO: REGISTER(to) = twoToThe(REGISTER(a)); break;
    default: {
      Turn turn = turnOf(REGISTER(a));
      REGISTER(to) = turn.sine;
      REGISTER(b) = turn.cosine;
    }
  }
  // clang-format on
}
