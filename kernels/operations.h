// What a formula's instructions can do. engine/formula/code.hpp names them for the host.
#define OP_NEGATE 0
#define OP_ADD 1
#define OP_SUBTRACT 2
#define OP_MULTIPLY 3
#define OP_FMA 4
#define OP_NEGATED_FMA 5
#define OP_DIVIDE 6
#define OP_ABS 7
#define OP_FLOOR 8
#define OP_SQRT 9
#define OP_TURN 10  // the sine is its result, and the cosine goes to its second operand
#define OP_LOG 11
#define OP_EXP 12
#define OP_TANH 13
#define OP_SIGNED_POWER 14
#define OP_CHOOSE 15

#define X_REGISTER 0
#define RATE_REGISTER 1
#define FIRST_UNIFORM_REGISTER 2
