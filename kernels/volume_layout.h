// What the host and the marcher agree on. The box is the cube from -1/2 to 1/2: x across, y up and z deep.

// A ray's entries in the row and column tables. Its value for each is the sum of the two.
#define ENTRY_HEADING 0     // three, of any length
#define ENTRY_JITTER 3      // two, whose fractions are spread evenly among neighbouring rays
#define ENTRY_OFF_CENTRE 5  // the square of its distance from the picture's centre, which is 1 in a corner

// The scalars from SCALAR_VOLUME on. Places, directions and colours take three.
#define VOLUME_EYE 0
#define VOLUME_FRONT 3  // z of the cutting plane, or 1/2
#define VOLUME_CUT 4    // 1 or 0
#define VOLUME_SOLID 5  // 1 or 0
#define VOLUME_STEP 6
#define VOLUME_LEVEL 7
#define VOLUME_ABSORPTION 8  // of one step, for each bit below the level
#define VOLUME_LIGHT 9       // towards it
#define VOLUME_SKY 15
#define VOLUME_BACKDROP 18  // at the centre, and then its change to a corner
#define VOLUME_SPREAD 24    // of a highlight
#define VOLUME_GLINT 25
#define VOLUME_METAL 26
#define VOLUME_MIDDLES 27       // the sizes of exponent half-way through the order's and the chaos's colours
#define VOLUME_COLOUR_SHIFT 29  // matter has the colour of an exponent that is this much lower
#define VOLUME_WEIGHTS 30       // where these three tables begin
#define VOLUME_COLOURS 31
#define VOLUME_SCATTER 32
#define VOLUME_FIRST_WORD 33   // of a ray's state, which follows its orbit's
#define VOLUME_START 34        // the logistic map's x0
#define VOLUME_QUICK_RATES 35  // from and to
#define VOLUME_PATTERNS 37     // whole ones among the summed steps
#define VOLUME_SOFTNESS 38     // a solid this many bits below the level casts its whole shadow
#define VOLUME_STUDIO 39       // the strengths of the lights, as below

#define STUDIO_WRAP 0       // how far the main light reaches round a form
#define STUDIO_KEY 1        // the main light
#define STUDIO_FILL 2       // the sky
#define STUDIO_BOUNCE 3     // light that has met the matter before, and has its colour
#define STUDIO_RIM 4        // what a surface mirrors at a glancing angle, on the light's side
#define STUDIO_FAR_RIM 5    // and on the other, where it mirrors the sky
#define STUDIO_DEEPENING 6  // how much glass colours what is behind it
#define STUDIO_TOE 7        // light below about this is darkened
#define STUDIO_LIGHTS 8

// Each of an orbit's entries has four weights: a constant, and one each for x, y and z.
#define WEIGHTS 4
// Each sign of exponent has this many colours and one more. Colour i is that of middle * i / (SHADES - i).
#define SHADES 512
// Points on the unit sphere, each with a length after it, of which any run is spread evenly.
#define SCATTERED 256

// A ray's state. The host can read any word of it.
#define RAY_LIGHT 0   // three
#define RAY_ORBITS 3  // how many it took; negative if it met nothing, and REFUSED_EXPONENT if one was refused
#define RAY_SURFACE 4  // its distance from the eye, or -1. In glass, where half the light has been absorbed.
#define RAY_NORMAL 5   // three
#define RAY_CLEAR 8    // the share of light that comes from behind
#define RAY_STAGE 9
#define RAY_DEPTH 10
#define RAY_COUNT 11
#define RAY_HELD 12
#define RAY_REACH 13
#define RAY_SUN 14
#define RAY_SHELTER 15
#define RAY_WORDS 16

// What a launch does. One that leaves a ray unfinished reports a refusal.
#define MARCH_START 0
#define MARCH_RETRY 1  // starts the rays whose RAY_ORBITS, in the field, says that they were refused
#define MARCH_ON 2
#define MARCH_READ 3  // and a word: copies that to the field

// Points stay 2 to minus this inside the box, on whose walls the usual rate of 4 takes x = 1/2 to a fixed
// point.
#define INSET_BITS 14
// Glass this many bits below the level is as dense as it gets.
#define DENSEST_BITS 2
// A ray ends once less than 2 to minus this of the light comes through.
#define OPAQUE_BITS 7
// Matter is solid where it lasts this many steps.
#define SOLID_STEPS 10
#define BISECTIONS 10
#define AMBIENT_PROBES 24
