/* The twin of walk.bas, with no subscript checks. */
#include <math.h>
#include <stdio.h>

static int seed = 1, bins[21];

static float uniform(void) {
  seed = seed * 171 % 30269;
  return seed / 30269.0f;
}

int main(void) {
  for (int walk = 0; walk < 60000; walk++) {
    float x = 0, y = 0;
    for (int i = 0; i < 200; i++) {
      float u = uniform();
      if (u < 0.25f) x++;
      else if (u < 0.5f) x--;
      else if (u < 0.75f) y++;
      else y--;
    }
    int bin = sqrtf(x * x + y * y) / 4;
    bins[bin > 20 ? 20 : bin]++;
  }
  for (int bin = 0; bin <= 5; bin++) printf(" %d ", bins[bin]);
  printf("\n");
}
