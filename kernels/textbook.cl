// A map as one would first write it for a GPU: built-in functions, and a logarithm a step. The host defines
// Number, and the step's SHARED, SLOPE and NEXT. `given` has x0, k, the rates A to F at the first pixel, and
// how A and B change with the column and with the row.
kernel void textbook(constant Number* given, constant char* pattern, int period, int warmup, int iterations,
                     global float* field) {
  const Number pi = 3.141592653589793, k = given[1], column = get_global_id(0), row = get_global_id(1);
  const Number a = given[2] + column * given[8] + row * given[10];
  const Number b = given[3] + column * given[9] + row * given[11];
  Number x = given[0], sum = 0;
  for (int at = 0, place = 0; at < iterations; ++at, place = place + 1 == period ? 0 : place + 1) {
    const int letter = pattern[place] - 'A';
    const Number r = letter == 0 ? a : letter == 1 ? b : given[2 + letter], t = SHARED;
    if (at >= warmup) sum += log(fabs(SLOPE));
    x = NEXT;
  }
  field[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sum / M_LN2_F / (iterations - warmup);
}
