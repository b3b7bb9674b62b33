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
#define OP_ATAN 15  // of a number from -1 to 1
#define OP_CHOOSE 16
#define OP_MOVE 17
#define OP_EXPONENT 18  // floor(log2 |a|)
#define OP_POWER_OF_TWO 19

#define X_REGISTER 0
#define RATE_REGISTER 1
#define FIRST_UNIFORM_REGISTER 2

// A system's code has these parts, which kernels/system_slices.h runs.
#define PART_START 0
#define PART_WARM_STEP 1
#define PART_WARM_FLUSH 2
#define PART_STEP 3
#define PART_FLUSH 4
#define PART_WARM_CLOSE 5
#define PART_CLOSE 6
#define PART_FINISH 7
#define PARTS 8

// Its registers are these and the rate, then its state, its uniforms and the rest.
#define FATE_REGISTER 0  // from a close: 0 if the orbit runs on, 1 if it escaped, or else it is refused
#define RESULT_REGISTER \
  2                    // from a close: 1 if every later segment would repeat this; from the finish: the field
#define UP_REGISTER 3  // to the start: the pixel's coordinates
#define ACROSS_REGISTER 4
#define DEPTH_REGISTER 5
#define RUNNING_REGISTER 3  // to a close: 1 if the segment counts
#define REPEATS_REGISTER 4  // to a close: how many more times it would, if it repeats
#define STEPS_REGISTER 5    // to a close: its steps; to the finish: all summed steps
#define FIRST_STATE_REGISTER 6
