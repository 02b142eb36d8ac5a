/* The twin of integral.bas. */
#include <math.h>
#include <stdio.h>

static double wave(double x) { return exp(-x / 4) * sin(3 * x); }

int main(void) {
  int n = 9000000;
  double h = 10.0 / n, sum = 0;
  for (int i = 1; i <= n; i++) sum += wave((i - 0.5) * h);
  printf(" %d \n", (int)(sum * h * 100000 + 0.5));
}
