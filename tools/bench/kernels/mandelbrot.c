/* The twin of mandelbrot.bas. */
#include <stdio.h>

int main(void) {
  int rows = 800, columns = 1000;
  float mean = 0;
  for (int row = 1; row <= rows; row++) {
    float cy = 2.4f * row / rows - 1.2f;
    int steps = 0;
    for (int column = 1; column <= columns; column++) {
      float cx = 3.0f * column / columns - 2.1f, x = 0, y = 0;
      int n = 0;
      while (n < 250 && x * x + y * y <= 4) {
        float t = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = t;
        n++;
      }
      steps += n;
    }
    mean += (float)steps / columns / rows;
  }
  printf(" %d \n", (int)(mean * 10 + 0.5f));
}
