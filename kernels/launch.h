// What the host and the kernels agree on. STRUCT comes from the including language's prelude.

// How an orbit is stepped. A form refuses the pixels that it cannot get right, and the next one takes them.
#define FORM_FAST 0     // z = z * z + c, for rates from 1 to just under 4
#define FORM_PLAIN 1    // the logistic map itself, renormalised now and then
#define FORM_CAREFUL 2  // the same, renormalised at every step; it refuses nothing
#define FORM_FORMULA 3  // the careful form, with a user's map
#define FORM_FLOOR 4    // no fractal: fma and nothing else, to measure the device

// A table holds some entries for each row, or for each column. A pixel's value for an entry is the product
// of the two in the fast form and their sum in the others. The first `period` entries are the steps'
// coefficients, from the first summed step on. These follow them:
#define ENTRY_START 0  // the orbit's first value
#define ENTRY_SCALE 1  // fast form: the product's first value, or 0 for a pixel outside the form's bounds
#define ENTRY_RATES 2  // plain form: the rate of each letter
#define LETTERS 6
#define EXTRA_ENTRIES (ENTRY_RATES + LETTERS)

// Tables are stored in strips of this many rows or columns, entry by entry, so that neighbours load together.
#define STRIP 16
#define STRIP_INDEX(position, entries) (((position) & -STRIP) * (entries) + ((position) & (STRIP - 1)))

// The row table opens with numbers that hold for every pixel.
#define SCALAR_PER_STEP 0  // 1 / summed steps
#define SCALAR_SHARES 1    // each letter's share of the summed steps
#define SCALAR_UNIFORMS 8  // a formula's numbers
#define SCALARS 256

// A refused pixel's stand-in, 2^100. No exponent is near it, and unlike NaN it is safe on every device.
#define REFUSED_EXPONENT 1267650600228229401496703205376.0

// A GPU work group is this many threads a side: squares reach their cycles together more often than rows.
#define GROUP_SIDE 8

// The numbers per pixel that are carried from one slice to the next.
#define STATE_WORDS 6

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
  int tail;      // summed steps, fewer than a lap
  int firstLap;  // of this slice, counting the warmup's; the first slice runs the head
  int endLap;    // the last slice runs the tail
  int cycleExit;
  int mayFlush;  // flushing denormals to zero changes no exponent of the plain form
  int retry;     // work only on the pixels that the previous form refused
};
