/* The twin of orbits.bas, with no subscript checks. */
#include <math.h>
#include <stdio.h>

#define LAST 7
static double x[LAST + 1], y[LAST + 1], vx[LAST + 1], vy[LAST + 1], m[LAST + 1];

int main(void) {
  double dt = 0.001, sum = 0;
  m[0] = 1;
  for (int i = 1; i <= LAST; i++) x[i] = i, vy[i] = 1 / sqrt(x[i]), m[i] = 0.00001;
  for (int step = 0; step < 900000; step++) {
    for (int i = 0; i < LAST; i++)
      for (int j = i + 1; j <= LAST; j++) {
        double dx = x[j] - x[i], dy = y[j] - y[i];
        double r2 = dx * dx + dy * dy, f = dt / (r2 * sqrt(r2));
        vx[i] += dx * f * m[j], vy[i] += dy * f * m[j];
        vx[j] -= dx * f * m[i], vy[j] -= dy * f * m[i];
      }
    for (int i = 0; i <= LAST; i++) x[i] += vx[i] * dt, y[i] += vy[i] * dt;
  }
  for (int i = 0; i <= LAST; i++) sum += fabs(x[i]) + fabs(y[i]);
  printf(" %d \n", (int)(sum * 10000 + 0.5));
}
