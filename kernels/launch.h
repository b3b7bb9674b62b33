// What the host and the kernels agree on. STRUCT comes from the including language's prelude.

// A table holds some entries for each row, or for each column. A pixel's value for an entry is the product
// of the two in the fast form and their sum in the others. The first `period` entries are the steps'
// coefficients, from the first summed step on. These follow them:
#define ENTRY_START 0  // the orbit's first value
#define ENTRY_SCALE 1  // fast form: the product's first value, or 0 for a pixel outside the form's bounds
#define ENTRY_RATES 2  // other forms: the rate of each letter
#define ENTRY_UP 0     // a system has the pixel's coordinates in place of the first two
#define ENTRY_ACROSS 1
#define ENTRY_DEPTH 2  // in a volume
#define LETTERS 12
#define EXTRA_ENTRIES (ENTRY_RATES + LETTERS)

// Tables are stored in strips of this many rows or columns, entry by entry, so that neighbours load together.
#define STRIP 16
#define STRIP_INDEX(position, entries) (((position) & -STRIP) * (entries) + ((position) & (STRIP - 1)))

// The row table opens with numbers that hold for every pixel.
#define SCALAR_PER_STEP 0   // 1 / summed steps
#define SCALAR_SHARES 1     // each letter's share of the summed steps
#define SCALAR_COUNTS 13    // how often each letter stands in the pattern
#define SCALAR_START 25     // the orbit's first value, as a mantissa and a binary exponent
#define SCALAR_QUIET 27     // a binary exponent below which an orbit is lost beside each of the map's numbers
#define SCALAR_CODE 28      // where a formula's letters end and its code begins, after the last strip
#define SCALAR_UNIFORMS 29  // a formula's numbers
#define SCALAR_VOLUME 288   // as volume_layout.h says
#define SCALARS 352

// A printed formula reads its uniforms from constant memory. As operands they then take no registers, whose
// bandwidth is what bounds a GPU's arithmetic. OpenCL gets this many as an argument, of which it promises
// 1,024 bytes in all.
#define PASSED_UNIFORMS 64

// That code has these numbers, then each uniform's mantissa and exponent, then the instructions.
#define CODE_UNIFORMS 0
#define CODE_WARMUP 1  // a warmup step, as below
#define CODE_SUMMED 4  // a summed step
#define CODE_SLOPE 7
#define CODE_FIRST_UNIFORM 8
#define CODE_PARTS 9  // where each of a system's begins, and the last ends
#define CODE_HEADER 18
#define STEP_INSTRUCTIONS 0
#define STEP_NEXT 1
#define STEP_WATCHED 2
#define INSTRUCTION_WORDS 6  // the operation, its result and four operands

// An orbit must fall or rise by this many bits before underflow can change its exponent: the range of the
// normal numbers, less a mantissa's length and a margin.
#define WIDE_SAFE_BITS 959
#define NARROW_SAFE_BITS 95

// Below 2 to minus this, an orbit counts as small: a formula's parts may then pass the precision's range.
#define WIDE_SMALL_BITS 120
#define NARROW_SMALL_BITS 30

// The most steps that a formula takes before it renormalises its product.
#define WIDE_SPAN 64
#define NARROW_SPAN 24

// A refused pixel's stand-in, 2^100. No exponent is near it, and unlike NaN it is safe on every device.
#define REFUSED_EXPONENT 1267650600228229401496703205376.0

// A GPU work group is this many threads a side: squares reach their cycles together more often than rows.
#define GROUP_SIDE 8

// The numbers per pixel that are carried from one slice to the next, by forms that go by laps and by steps.
#define LAP_STATE_WORDS 6
#define STEP_STATE_WORDS 12
#define FATE_WORD 4  // 0 while the pixel's orbit is running

// A GPU keeps two lists of threads with running orbits, interleaved: the last slice's and this one's. Each
// opens with its length.
#define LIST_INDEX(side, place) (2 * (place) + 2 + (side))

// The fma operations per pixel in a lap of the floor form are FLOOR_CHAINS * FLOOR_STEPS.
#define FLOOR_CHAINS 2
#define FLOOR_STEPS 32

// A lap of up to 24 steps lacks the factor 5 that many cycles have, so a unit is five such laps, or one
// longer.
#define SHORT_LAPS_PER_UNIT 5

// A slice of a tile's work. The steps are: head, warmupLaps whole laps, summedLaps whole laps, tail.
STRUCT(Launch) {
  int width;
  int height;
  int period;    // the pattern's letters
  int lap;       // steps: a whole number of patterns
  int chunk;     // the most steps between renormalisations
  int unitLaps;  // a segment that can reveal a cycle has this many laps, times a power of two
  int mostLaps;  // the longest segment
  int head;      // warmup steps, fewer than a lap
  int warmupLaps;
  int summedLaps;
  int tail;       // summed steps, fewer than a lap
  int firstLap;   // of this slice, counting the warmup's; the first slice runs the head
  int endLap;     // the last slice runs the tail
  int firstStep;  // a form that goes by steps reads these two instead, and can stop anywhere
  int endStep;
  int forcing;  // as in forcing.h
  int seed;
  int march;  // in a volume, what the launch does, and the most orbits that it gives each ray
  int orbits;
  int cycleExit;
  int checksZero;   // whether the form looks at what its map does to an orbit that underflows
  int exactSlopes;  // a formula's slope cannot underflow unless its orbit is small
  int retry;        // work only on the pixels that the previous form refused
  int listed;       // unless 0, a GPU runs only this many threads, from the last slice's list
  int listSide;     // that of this slice's list
};
