// k * sin(x + r)^2 with the pattern AB, as one would first write it: built-in functions, and a logarithm a
// step.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void baseline(global const double* as, global const double* bs, double k, double x0, int warmup,
                     int iterations, global float* field) {
  double a = as[get_global_id(1)];
  double b = bs[get_global_id(0)];
  double x = x0;
  for (int step = 0; step < warmup; ++step) {
    double sine = sin(x + (step % 2 == 0 ? a : b));
    x = k * sine * sine;
  }
  double sum = 0;
  for (int step = warmup; step < iterations; ++step) {
    double angle = x + (step % 2 == 0 ? a : b);
    double sine = sin(angle);
    sum += log(fabs(2 * k * sine * cos(angle)));
    x = k * sine * sine;
  }
  field[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
      (float)(sum * M_LOG2E / (iterations - warmup));
}
