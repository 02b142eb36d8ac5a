/* The twin of heat.bas, with no subscript checks. */
#include <stdio.h>

static double old[102][102], newer[102][102];

int main(void) {
  double sum = 0;
  for (int i = 0; i <= 101; i++)
    for (int j = 0; j <= 101; j++) old[i][j] = i == 0 ? 100 : 20;
  for (int tick = 0; tick < 15000; tick++) {
    for (int i = 1; i <= 100; i++)
      for (int j = 1; j <= 100; j++)
        newer[i][j] = old[i][j] + 0.2 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1] - 4 * old[i][j]);
    for (int i = 1; i <= 100; i++)
      for (int j = 1; j <= 100; j++) old[i][j] = newer[i][j];
  }
  for (int i = 1; i <= 100; i++) sum += old[i][i];
  printf(" %d \n", (int)(sum * 1000 + 0.5));
}
